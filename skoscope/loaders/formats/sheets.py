"""The parts of a sheet: its header, its records, and the rows around them that are no records."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cached_property

from skoscope.loaders.cells import Row
from skoscope.loaders.formats.builder import as_uri
from skoscope.loaders.formats.column_profiles import Profile, is_code
from skoscope.loaders.formats.columns import columns_of, hinted_role
from skoscope.loaders.tables import column_key, describes_columns
from skoscope.model.sheets import REVISION, Stamp

_TOP, _FOOT = 40, 5
_PREFIX = re.compile(r"([A-Za-z][\w.-]*):?")
_SUM = r"(?:(?:grand |sub)?total[et]?|sum|summe|gesamt(?:summe)?|insgesamt|totaal|yhteensä|count)"
_TOTAL = re.compile(_SUM + r"\W*", re.IGNORECASE)
_COUNT = re.compile(
    _SUM + r"(?: \w+){0,3}:? +\d[\d,. ]*(?: \w+)?|\d[\d,. ]* (?:rows|terms|records|concepts)",
    re.IGNORECASE,
)
_FOOTNOTE = re.compile(
    r"(?:source|note|quelle|stand|fuente|fonte|bron)s? ?: |©|\* |(?:exported|generated) (?:on|by) ",
    re.IGNORECASE,
)
_NUMBER = re.compile(r"[\d,. %]+(?: (?:rows|terms|records|concepts))?")


@dataclass(eq=False)
class Sheet:
    header: list[str]
    """Empty texts where the sheet has none."""
    rows: list[Row]
    """Each at least as long as the header."""
    name: str | None = None
    above: list[Row] = field(default_factory=list)
    left_out: list[tuple[str, str]] = field(default_factory=list)
    """Rows, each as a reason and a text."""
    prefixes: dict[str, str] = field(default_factory=dict)
    headerless: bool = False
    ignored: Collection[int] = ()
    """The columns that are left out on purpose."""

    @cached_property
    def names(self) -> list[str]:
        """Each different from the others."""
        header = [] if self.headerless else self.header
        return [
            name if name and header.count(name) == 1 else f"column {at}"
            for at, name in enumerate(self.header, 1)
        ]

    @property
    def exported(self) -> bool:
        return self.header[:1] == ["uri"] and any(n.startswith("prefLabel") for n in self.header)

    @property
    def stamped(self) -> set[int]:
        """The column in which an export names its revision, if there is one."""
        return {
            at for at, name in enumerate(self.header) if name == REVISION and "uri" in self.header
        }

    @property
    def part(self) -> bool:
        stamps = map(Stamp.read, {cells[at] for at in self.stamped for _, cells in self.rows})
        return any(stamp and stamp.part for stamp in stamps)

    @property
    def annif(self) -> bool:
        return ("uri" in self.header and any(n.startswith("label_") for n in self.header)) or (
            self.headerless and self.header == ANNIF_TSV
        )

    @cached_property
    def tool(self) -> str:
        """The program whose template this is, if it is a known one."""
        keys = set(map(column_key, self.header))
        if any(column_key(cells[0]) == "conceptschemeuri" for _, cells in self.above):
            return "SKOS Play"
        if keys & {"conceptiri", "concepturi"} and any(n.endswith("*") for n in self.header):
            return "VocExcel"
        if "newscodeuri" in keys:
            return "IPTC NewsCodes"
        return "Opentheso" if keys & {"arkid", "broaderid"} and "rdftype" in keys else ""


ANNIF_TSV = ["uri", "label", "notation"]


def sheet_of(rows: list[Row], name: str | None = None, named: Collection[str] = ()) -> Sheet:
    """`named` are headings that the user has given."""
    prefixes: dict[str, str] = {}
    top: list[tuple[int, Row]] = []
    for at, (line, cells) in enumerate(rows):
        if len(top) == _TOP:
            break
        if declared := _prefix(cells):
            prefixes[declared[0]] = declared[1]
        else:
            top.append((at, (line, cells)))
    if not top:
        return Sheet([], [], name, prefixes=prefixes)
    head = [row for _, row in top]
    place = _known_header(head, set(map(column_key, named)))
    if place is None:
        place = _unknown_header(head, rows)
    if place is None:
        width = max(len(cells) for _, cells in rows)
        sheet = Sheet([""] * width, rows, name, headerless=True)
    else:
        header, body = head[place][1], rows[top[place][0] + 1 :]
        sheet = Sheet(header, body, name, head[:place], prefixes=prefixes)
        sheet.left_out += [("above the header", _text(cells)) for _, cells in sheet.above]
        sheet.left_out += [("with a prefix", prefix) for prefix in prefixes]
    for _, cells in sheet.rows:
        if len(cells) < len(sheet.header):
            cells.extend([""] * (len(sheet.header) - len(cells)))
    if not sheet.exported:
        _drop_other_rows(sheet)
    return sheet


def declared_prefixes(sheet: Sheet) -> dict[str, str]:
    """Those above its header, or all that a sheet of prefixes lists."""
    if "prefix" not in (sheet.name or "").lower():
        return sheet.prefixes
    pairs = (_prefix(["PREFIX", *filter(None, cells)]) for _, cells in sheet.rows)
    return sheet.prefixes | dict(filter(None, pairs))


def heading_count(cells: list[str], named: Collection[str] = ()) -> int:
    """How many of the cells are known headings; none in a row that begins like a record."""
    if as_uri(cells[0]) or cells[0].isdigit():
        return 0
    return sum(
        bool(column.role) or column_key(cell) in named
        for column, cell in zip(columns_of(cells), cells, strict=True)
    )


def _prefix(cells: list[str]) -> tuple[str, str] | None:
    if len(cells) < 3 or cells[0].lower() not in ("prefix", "@prefix"):
        return None
    name, namespace = _PREFIX.fullmatch(cells[1]), as_uri(cells[2])
    return (name[1], namespace) if name and namespace else None


def _known_header(top: list[Row], named: set[str]) -> int | None:
    """The row with most known headings. One or two count only where a header can stand."""
    best, place, widest, previous = (0, 0), None, 0, 0
    for at, (line, cells) in enumerate(top):
        width, count = sum(map(bool, cells)), heading_count(cells, named)
        set_off = (
            line > previous + 1 and width >= widest and (count > 1 or (at < 4 and not best[0]))
        )
        stands = width > widest or set_off or (count > max(1, width / 2) and best[0] < 2)
        better = (count, width) > best and (count > 1 or best[1] < 2)
        if count and better and (stands or count > 2):
            best, place = (count, width), at
        elif not count and best <= (1, 2) and line > previous + 1 and width > max(widest, 2):
            best, place = (0, 0), None  # what stood above describes the table
        widest, previous = max(widest, width), line
    return place


def _unknown_header(top: list[Row], rows: list[Row]) -> int | None:
    """The first full row, if it is words above codes or URIs, or names no row where others do."""
    width = max(sum(map(bool, cells)) for _, cells in top)
    place = next(at for at, (_, cells) in enumerate(top) if sum(map(bool, cells)) == width)
    line, first = top[place]
    titled = all(sum(map(bool, cells)) == 1 for _, cells in top[:place])
    set_off = place > 0 and line > top[place - 1][0] + 1
    if width < 2 or not (titled or set_off) or any(map(_is_value, first)):
        return None
    body = [(n, [*cells, *[""] * len(first)]) for n, cells in rows[:5000] if n > line]
    profiles = [Profile(body, at) for at in range(len(first))]
    if any(cell in profile.distinct for cell in first for profile in profiles):
        return None
    if any(c.language for c in columns_of(first)) or sum(map(bool, map(hinted_role, first))) > 1:
        return place
    for cell, profile in zip(first, profiles, strict=True):
        if cell and not is_code(cell) and profile.kind in ("uri", "code", "date"):
            return place
        others = (other for other in profiles if other is not profile)
        if any(profile.mostly(other.distinct.__contains__) for other in others):
            return place
    apart = all(sum(map(bool, cells)) == 1 for _, cells in body)
    grouped = len(body) > 2 and len(profiles[0].distinct) <= len(profiles[0].values) / 2
    return place if body and (apart or grouped) else None


def _is_value(cell: str) -> bool:
    return bool(as_uri(cell)) or (cell[:1].isdigit() and is_code(cell))


def _drop_other_rows(sheet: Sheet) -> None:
    """Repeated headers, a row of units, and the totals and notes at the foot."""
    kept = [row for row in sheet.rows if row[1] != sheet.header]
    if len(sheet.header) > 1:
        repeats = len(sheet.rows) - len(kept)
        sheet.left_out += [("with the header again", _text(sheet.header))] * repeats
        sheet.rows = kept
        if len(kept) > 1 and describes_columns(kept[0][1]):
            sheet.left_out.append(("that describes the columns", _text(sheet.rows.pop(0)[1])))
    for _ in range(min(_FOOT, len(sheet.rows) - 1)):
        if not (reason := _foot(sheet)):
            break
        sheet.left_out.append((reason, _text(sheet.rows.pop()[1])))


def _foot(sheet: Sheet) -> str:
    """A concept may be called "Total", so the word alone is not enough."""
    (previous, before), (line, cells) = sheet.rows[-2:]
    first, *rest = list(filter(None, cells)) or [""]
    if not rest and _FOOTNOTE.match(first):
        return "with a note on the table"
    if not all(map(_NUMBER.fullmatch, rest)):
        return ""
    if _COUNT.fullmatch(first):
        return "with a total"
    parents = [c.position for c in columns_of(sheet.header) if c.role == "broader"]
    if not _TOTAL.fullmatch(first) or any(cells[at] for at in parents):
        return ""
    if any(first in other for _, other in sheet.rows[:-1]):
        return ""
    in_place_of_id = not cells[0] or is_code(before[0]) or as_uri(before[0])
    is_level = any(c.role in ("level", "category") for c in columns_of(sheet.header))
    return (
        "with a total" if rest or line > previous + 1 or (in_place_of_id and not is_level) else ""
    )


def _text(cells: list[str]) -> str:
    return ", ".join(filter(None, cells))
