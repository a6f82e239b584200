"""The role of each column of a thesaurus table: by the user's word, its content and its heading."""

import re
from collections import Counter
from collections.abc import Mapping
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise

from skoscope.errors import InputError
from skoscope.loaders.formats.column_profiles import Profile
from skoscope.loaders.formats.columns import ROLES, Column, columns_of, hinted_role
from skoscope.loaders.formats.languages import language_tag
from skoscope.loaders.formats.nested_codes import do_nest
from skoscope.loaders.formats.sheets import Sheet
from skoscope.loaders.formats.values import NOTHING, RETIRED, TYPES, references_in, type_in
from skoscope.loaders.tables import column_key
from skoscope.model.reading import IGNORED
from skoscope.model.wording import listed

_KEYS = "uri", "id", "notation", "nestedCode"
_LEVELS = "level", "category"
_HIERARCHY = "broader", "narrower", "path", "nestedCode", *_LEVELS
_TAG = re.compile(r"[A-Za-z]{2,8}(-[A-Za-z\d]{1,8})*")
_MOST = 0.8


class ColumnRoles:
    """`columns` is the best guess, and `doubt` says why it must not be used, if so."""

    def __init__(self, sheet: Sheet, chosen: Mapping[str, str]) -> None:
        self._sheet, self.doubt = sheet, ""
        self._profiles = [Profile(sheet.rows, at) for at in range(len(sheet.header))]
        self._fixed: set[int] = set()
        self._guess([])
        try:
            named = [self._chosen(name, role) for name, role in chosen.items()]
        except InputError as error:
            self.doubt = str(error)
        else:
            if named:
                self._guess(named)

    @property
    def ignored(self) -> set[int]:
        """The columns that the user has settled, and depths that the hierarchy makes needless."""
        headed = columns_of(self._sheet.header)
        return self._fixed | {
            c.position for c in headed if c.role == "depth" and self._of(c).depths
        }

    def _guess(self, named: list[Column]) -> None:
        self.columns, self.doubt = columns_of(self._sheet.header), ""
        self._fixed = {column.position for column in named} | self._sheet.stamped
        self._obey(named)
        unnamed = {column.position for column in self.columns if not column.role}
        if not (self._sheet.exported and unnamed <= self._sheet.stamped):
            self._check_headings()
            self._find_key()
            self._find_links()
            self._find_labels()
            self._find_outline()
        self._number_levels()

    def _chosen(self, name: str, given: str) -> Column:
        names = self._sheet.names
        places = [at for at, own in enumerate(names) if own == name] or [
            at
            for at, own in enumerate(names)
            if column_key(name) in (column_key(own), f"column{at + 1}")
        ]
        if not places:
            shown = listed([f'"{own[:40]}"' for own in names], most=20)
            raise InputError(f'has no column "{name}". Its columns are {shown}.')
        role, _, language = given.partition("@")
        known = {own.lower(): own for own in ROLES} | {IGNORED: ""}
        if role.lower() not in known or (language and not _TAG.fullmatch(language)):
            raise InputError(
                f'cannot have "{given}" as the role of a column. The roles are '
                f"{listed([*ROLES, IGNORED], most=50)}. A language follows, as in prefLabel@de."
            )
        guess, role = self.columns[places[0]], known[role.lower()]
        return guess._replace(role=role, language=language or guess.language)

    def _obey(self, named: list[Column]) -> None:
        """A column that the user names takes the place of one that has the role by its heading."""
        taken = {column[1:3] for column in named if column.role in ("prefLabel", "uri", "id")}
        for column in self.columns:
            if column[1:3] in taken:
                self._set(column, "")
        for column in named:
            self.columns[column.position] = column

    def _of(self, column: Column) -> Profile:
        return self._profiles[column.position]

    def _filled(self, *roles: str) -> list[Column]:
        return [c for c in self.columns if c.role in roles and self._of(c).filled]

    def _open(self, *roles: str) -> list[Column]:
        return [column for column in self._filled(*roles) if column.position not in self._fixed]

    def _set(self, column: Column, role: str) -> None:
        if column.position not in self._fixed:
            self.columns[column.position] = column._replace(role=role)

    def _set_field(self, column: Column, role: str) -> None:
        """With the columns that differ from it only in their language."""
        for other in self.columns:
            if other == column or (other.language and _field(other) == _field(column)):
                self._set(other, role)

    def _fields(self, columns: list[Column]) -> list[Column]:
        """The fullest column of each field."""
        fields: dict[object, Column] = {}
        for column in sorted(columns, key=lambda column: -len(self._of(column).values)):
            fields.setdefault(_field(column), column)
        return sorted(fields.values())

    def _check_headings(self) -> None:
        """A heading does not count where the cells say otherwise."""
        for column in self.columns:
            profile, role = self._of(column), column.role
            if role in (*_LEVELS, "depth", "path", "language", "type", "status", "use"):
                if not _fits(role, profile):
                    self._set(column, "")
            elif column.field == "no" and profile.kind == "words":
                self._set(column._replace(language=column.language or "no"), "prefLabel")
            elif role == "prefLabel" and profile.kind == "uri":
                self._set(column, "" if self._filled("uri") else "uri")
            elif role == "prefLabel" and profile.kind == "code" and not column.language:
                others = self._filled("prefLabel", "definition", "")
                if not self._filled(*_KEYS) and any(self._of(c).kind == "words" for c in others):
                    self._set(column, "notation" if profile.mostly(_is_numeric) else role)
        below = self._open("category") or [c for c in self._open("narrower") if self._of(c).full]
        if len(below) == 1 and self._filled("broader") and not self._filled("prefLabel"):
            self._set(below[0], "prefLabel")

    def _hinted(self, columns: list[Column], *roles: str) -> list[Column]:
        return [c for c in columns if hinted_role(self._sheet.header[c.position]) in roles]

    def _find_key(self) -> None:
        """A first column of URIs or codes, or any that the links refer to. Not row numbers."""
        if self._filled(*_KEYS, *_LEVELS):
            return
        for column in self._open(""):
            profile = self._of(column)
            if profile.kind not in ("uri", "code") or not profile.unique:
                continue
            others = [c for c in self._filled("", "broader", "narrower") if c != column]
            referred_to = any(self._links(other, [column]) for other in others)
            first = all(self._of(c).depths for c in self._filled(*ROLES, "") if c < column)
            likely = first or self._hinted([column], "notation")
            if referred_to or (likely and not _are_row_numbers(profile.values)):
                role = "uri" if profile.kind == "uri" else "id" if referred_to else "notation"
                self._set(column, role)
                return

    def _links(self, column: Column, keys: list[Column]) -> set[tuple[int, int]]:
        """Pairs of rows, if the column's values name other rows by one of the keys."""
        profile = self._of(column)
        enough = 0.6 if profile.kind == "words" else _MOST  # numbers meet by chance
        for key in keys:
            names = self._of(key).distinct
            said = [value for value in profile.sample if value in names or not _is_nothing(value)]
            named = [
                n.removesuffix(".0") for v in said for n in references_in(v, names.__contains__)
            ]
            if not named or sum(name in names for name in named) < enough * len(named):
                continue
            rows = {name: row for row, name in enumerate(self._of(key).cells) if name}
            links = {
                (row, target)
                for row, cell in enumerate(profile.cells)
                if cell
                for name in references_in(cell, rows.__contains__)
                if (target := rows.get(name, rows.get(name.removesuffix(".0"), row))) != row
                and cell != self._of(key).cells[row]
            }
            if len(links) >= len(self._said(column)) / 2:
                return links
        return set()

    def _said(self, column: Column) -> list[str]:
        return [value for value in self._of(column).values if not _is_nothing(value)]

    def _find_links(self) -> None:
        """Values that name other rows are parents, unless they name each other or list children."""
        if self._filled(*_HIERARCHY):
            return
        keys = self._filled(*_KEYS, "prefLabel")
        if not self._filled("prefLabel"):
            keys += [c for c in self._open("") if self._of(c).kind == "words" and self._of(c).full]
        found: dict[Column, set[tuple[int, int]]] = {}
        for column in self._open(""):
            if self._of(column).is_outline and len(self._said(column)) == len(self._sheet.rows):
                continue
            for key in keys:
                if key != column and (links := self._links(column, [key])):
                    if role := _link_role(links):
                        found |= {column: links} if role == "broader" else {}
                        self._set(column, role)
                        self._set_field(key, key.role or "prefLabel")
                    break
        if len(hinted := self._hinted([*found], "broader")) == 1:
            for column in found.keys() - hinted:
                self._set(column, "")
        elif len(set(map(frozenset, found.values()))) > 1:
            self.doubt = f"has several columns that could name the parent: {self._names([*found])}."

    def _find_labels(self) -> None:
        levels = [column for column in self._filled(*_LEVELS) if self._of(column).kind != "code"]
        if levels or self._filled("prefLabel", "path"):
            return
        unknown = self._fields([c for c in self._open("") if self._of(c).kind == "words"])
        if not self._filled(*_HIERARCHY, "depth") and self._are_levels(unknown):
            self._set_levels(unknown)
            return
        described = self._fields(self._open("definition"))
        described = [c for c in described if self._of(c).kind != "prose" and self._of(c).full]
        names = [c for c in unknown if self._of(c).full and _varied(self._of(c))]
        if hinted := self._hinted(names, "prefLabel") or self._hinted(names, "definition"):
            names = hinted
        elif described:
            length = self._of(described[0]).length
            names = [c for c in names if self._of(c).length < length / 2] or described[:1]
        elif len(self.columns) == 1:
            names = [c for c in self._open("") if self._of(c).kind in ("words", "code")]
        if len(names) > 1:
            self.doubt = f"has several columns that could hold the labels: {self._names(names)}."
        if names:
            self._set_field(names[0], "prefLabel")
        elif not self._filled(*_LEVELS) and not any(c.role == "prefLabel" for c in self.columns):
            self.doubt = f"has no column of labels. Its columns are {self._names(self.columns)}."

    def _are_levels(self, columns: list[Column]) -> bool:
        """From left to right, each value stands under one value of a column that has fewer."""
        profiles = [self._of(column) for column in columns]
        if len(profiles) < 2 or not profiles[0].cells[0]:
            return False
        if all(sum(map(bool, row)) == 1 for row in zip(*(p.cells for p in profiles), strict=True)):
            return True
        for above, below in pairwise(profiles):
            pairs = {pair for pair in zip(above.cells, below.cells, strict=True) if all(pair)}
            if len({name for _, name in pairs}) < _MOST * len(pairs):
                return False
        return len(profiles[0].distinct) < _MOST * len(profiles[1].distinct)

    def _set_levels(self, columns: list[Column]) -> None:
        """A column of codes to the left of each belongs to it."""
        before = [self.columns[column.position - 1] for column in columns if column.position]
        coded = len(before) == len(columns) and all(self._of(c).kind == "code" for c in before)
        for column in [*columns, *before * coded]:
            self._set_field(column, "level")

    def _find_outline(self) -> None:
        """Where no column names the parents: depths, paths, or codes that nest."""
        if self._filled(*_HIERARCHY):
            for column in self._open("depth"):
                self._set(column, "")
            return
        if not self._filled("depth"):
            for column in [c for c in self._open("") if self._of(c).is_outline][:1]:
                self._set(column, "depth")
        for column in self._open("prefLabel")[:1]:
            if _fits("path", self._of(column)):
                self._set(column, "path")
                return
        depth = next(iter(self._filled("depth")), None)
        depths = self._of(depth).depths if depth else []
        in_outline = depths != sorted(depths) and depths[0] == min(depths)
        if depth and (depth.position in self._fixed or in_outline):
            return
        codes = [] if self._sheet.exported or self._sheet.annif else self._open("notation", "id")
        for column in codes:
            values = self._of(column).values
            if not (column.role == "id" and _are_plain_ids(values)) and do_nest(values):
                self._set(column, "nestedCode")
                if depth:
                    self._set(depth, "")
                return
        if depth and _is_out_of_order(depths):
            self.doubt = (
                f"has depths in {self._names([depth])}, but its rows are not in outline order, so "
                "the parents are unknown. Put each row below its parent, or ignore the column."
            )

    def _number_levels(self) -> None:
        """Levels without a number go from left to right. Translations and codes share a level."""
        levels = [column for column in self.columns if column.role == "level"]
        headed = columns_of(self._sheet.header)
        numbered = all(headed[c.position].role == "level" for c in levels)
        coded = {c for c in levels if self._of(c).kind in ("code", "uri")}
        named = {c.level for c in levels if c not in coded}
        if named or not self._filled("prefLabel"):  # then a code needs a label beside it
            paired = 2 * len(coded) == len(levels) > 2
            coded = {c for c in coded if (c.level in named if numbered else paired)}
        seen: Counter[tuple[str, bool]] = Counter()
        for column in levels:
            seen[kind := (column.language, column in coded)] += 1
            level = column.level if numbered else seen[kind]
            self.columns[column.position] = column._replace(level=level, coded=column in coded)

    def _names(self, columns: list[Column]) -> str:
        return listed([f'"{self._sheet.names[c.position][:40]}"' for c in columns], most=20)


def _field(column: Column) -> object:
    return (column.field, column.role) if column.language else column.position


def _fits(role: str, profile: Profile) -> bool:
    match role:
        case "depth":
            return bool(profile.depths)
        case "path":
            return sum(" > " in value for value in profile.sample) >= len(profile.sample) / 2 > 0
        case "language":
            return profile.mostly(lambda value: language_tag(re.split("[-_,; ]", value)[0]))
        case "type":
            return any(type_in(value) in TYPES for value in profile.distinct) and profile.mostly(
                lambda value: ":" in value or type_in(value) in TYPES
            )
        case "use":
            return len(profile.values) < len(profile.cells) or not profile.filled
        case "status":
            return any(value.lower() in RETIRED for value in profile.distinct)
    return profile.filled


def _link_role(links: set[tuple[int, int]]) -> str:
    if all((target, row) in links for row, target in links):
        return "related"
    order: TopologicalSorter[int] = TopologicalSorter()
    for row, target in links:
        order.add(row, target)
    try:
        order.prepare()
    except CycleError:
        return ""
    rows, targets = map(set, zip(*links, strict=True))
    return "narrower" if len(rows) < len(targets) == len(links) else "broader"


def _is_nothing(value: str) -> bool:
    return value.lower() in NOTHING


def _is_numeric(value: str) -> bool:
    return sum(map(str.isalpha, value)) < 2


def _varied(profile: Profile) -> bool:
    return len(profile.distinct) > len(profile.values) / 2


def _are_row_numbers(values: list[str]) -> bool:
    return any(all(v == str(n) for n, v in enumerate(values, start)) for start in (0, 1))


def _are_plain_ids(values: list[str]) -> bool:
    """Such as 1, 2, 12 or T1, T12, of which one begins with another only by chance."""
    return all(re.fullmatch(r"[^\d.]*[1-9]\d*", value) for value in values)


def _is_out_of_order(depths: list[int]) -> bool:
    if len(set(depths)) < 2:
        return False
    if depths != sorted(depths):
        return depths[0] > min(depths)
    return any(depths.count(depth) > 2 for depth in set(depths) - {depths[-1]})
