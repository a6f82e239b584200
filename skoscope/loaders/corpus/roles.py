"""Which columns are a document's id, text and subjects: by options, by content and by headings."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from skoscope.errors import InputError
from skoscope.loaders.corpus.contents import Contents, Known
from skoscope.loaders.corpus.exports import export_of
from skoscope.loaders.corpus.headings import TEXT_KINDS, Heading, Kind, heading
from skoscope.loaders.corpus.subjects import is_uri
from skoscope.loaders.tables import Header, column_key
from skoscope.model.messages import Message, Option, with_options
from skoscope.model.reading import CORPUS_ROLES
from skoscope.model.wording import listed

METADATA = "metadata"
"""The field that holds other fields, and with a dot the prefix of a column that is only that."""

_ANNIF = {"document_id", "text", "subject_uris"}
_FEW_ROWS = 5


@dataclass(frozen=True)
class Columns:
    """The columns that the user names. The others are guessed."""

    text: tuple[str, ...] = ()
    id: str | None = None
    subjects: str | None = None
    roles: tuple[tuple[str, str], ...] = ()
    sheet: str | None = None
    known: Known | None = field(default=None, compare=False)
    """Without it, subjects are told by their heading alone."""
    earlier: "Columns | None" = field(default=None, compare=False)
    """Those named for the corpus's first documents. They hold where a table has them too."""

    @property
    def names(self) -> list[str]:
        names = *self.text, self.id, self.subjects, *(name for name, _ in self.roles)
        return [name for name in names if name]

    def gives(self, role: str) -> bool:
        named = {"id": self.id, "subjects": self.subjects, "text": self.text}
        return bool(named.get(role)) or any(role == own for _, own in self.roles)

    def with_earlier(self, header: Sequence[str]) -> "Columns":
        """What is named for this table comes first: a column, and also a role."""
        if not (earlier := self.earlier):
            return self
        free = set(map(column_key, header)) - set(map(column_key, self.names))

        def holds(name: str | None, role: str) -> bool:
            is_taken = role in ("id", "subjects", "text") and self.gives(role)
            return name is not None and column_key(name) in free and not is_taken

        return replace(
            self,
            text=self.text or tuple(name for name in earlier.text if holds(name, "text")),
            id=earlier.id if holds(earlier.id, "id") else self.id,
            subjects=earlier.subjects if holds(earlier.subjects, "subjects") else self.subjects,
            roles=(*(pair for pair in earlier.roles if holds(*pair)), *self.roles),
        )


GUESSED = Columns()


@dataclass(frozen=True)
class Column:
    name: str
    role: str
    is_title: bool = False
    order: int = 0
    """Of texts."""
    separator: str = ""
    """Of subjects, where it is not a usual one."""
    labels: frozenset[str] = frozenset()
    """Known labels that have the separator in them."""


class Roles:
    """The best guess is in `columns` even where `settle` fails."""

    def __init__(self, header: Header, rows: Sequence[Sequence[Any]], given: Columns) -> None:
        self._names = [name or f"column {at}" for at, name in enumerate(header.header, 1)]
        self._header, self._rows = Header(header.path, self._names), rows
        self._given = given.with_earlier(self._names)
        self._export = export_of(self._names)
        self._headings = list(map(self._heading, self._names))
        self._roles: dict[int, str] = {}
        self._separators: dict[int, tuple[str, frozenset[str]]] = {}

    def settle(self) -> None:
        self._take_named()
        if "id" not in self._roles.values():
            self._guess_id()
        is_annif = set(self._names) >= _ANNIF
        if is_annif and "subjects" not in self._roles.values():
            self._roles.setdefault(self._names.index("subject_uris"), "subjects")
        if self._is_annif_text() and not self._given.text:
            self._roles.setdefault(self._names.index("text"), "text")
        guesses_text = not self._given.text and not self._is_annif_text()
        if guesses_text:
            self._take_headed_texts()
        rivals = self._settle_subjects()
        if guesses_text or not (self._given.text or is_annif):
            self._take_other_texts(beside_whole=not guesses_text)
        if rivals:
            raise InputError(
                f"In {self._header.path}, the columns {self._listed(rivals)} all name concepts. "
                + with_options("Name the one with the subjects with {subjects_column}.")
            )
        if not {"text", "subjects"} & {*self._roles.values()} and METADATA not in self._names:
            raise self._header.lacks("text", with_options("Name one with {text_columns}."))

    @property
    def columns(self) -> list[Column]:
        named = [self._position(name) for name in self._given.text]
        titles = next((f.positions for f in self._fields(Kind.TITLE, all=True)), ())
        columns = []
        for at, name in enumerate(self._names):
            kind = self._headings[at].kind
            order = named.index(at) - len(named) if at in named else min(kind, Kind.BODY)
            role, parting = self._roles.get(at, METADATA), self._separators.get(at, ())
            columns.append(Column(name, role, at in titles, order, *parting))
        return columns

    def _heading(self, name: str) -> Heading:
        if name == METADATA or name.startswith(f"{METADATA}."):
            return Heading(name, Kind.OTHER)
        return self._export.heading(name) if self._export else heading(name)

    def _fields(self, *kinds: Kind, all: bool = False) -> list[Contents]:
        """Those that have no role yet, by the rank of their headings, and the empty ones last."""
        groups: dict[Heading, list[int]] = {}
        for at, each in enumerate(self._headings):
            if each.kind in kinds and (all or at not in self._roles):
                groups.setdefault(each, []).append(at)
        ranked = sorted(groups, key=lambda each: (each.kind, each.rank))
        fields = [Contents(self._rows, groups[each]) for each in ranked]
        return sorted(fields, key=lambda contents: not contents.values)

    def _assign(self, role: str, *fields: Contents) -> None:
        self._roles |= {at: role for contents in fields for at in contents.positions}

    def _listed(self, fields: Sequence[Contents]) -> str:
        return listed([f'"{self._names[each.positions[0]]}"' for each in fields], most=10)

    def _position(self, name: str) -> int | None:
        keys = list(map(column_key, self._names))
        if name in self._names:
            return self._names.index(name)
        return keys.index(column_key(name)) if column_key(name) in keys else None

    def _named(self, name: str, option: str) -> list[int]:
        """A name without a language or a number stands for all the columns that have one."""
        keys, key = list(map(column_key, self._names)), column_key(name)
        found = [at for at, each in enumerate(self._names) if each == name]
        if not found or option == "subjects_column":
            found = [at for at, each in enumerate(keys) if key in (each, each.rstrip("0123456789"))]
        if option != "columns" and not found:
            found = [at for at, each in enumerate(self._names) if heading(each) == heading(name)]
        if not found:
            remedy = Message("Give one of them to ", Option(option), ".")
            raise self._header.lacks(f'"{name}"', remedy)
        return found

    def _take_named(self) -> None:
        given = self._given
        for name, role in given.roles:
            if (role := role.partition("@")[0]) not in CORPUS_ROLES:
                choices = listed(list(CORPUS_ROLES), last="or")
                raise InputError(f'"{role}" is not a role for the column "{name}". Use {choices}.')
            self._roles |= dict.fromkeys(self._named(name, "columns"), role)
        for role, option, names in (
            ("id", "id_column", [given.id]),
            ("subjects", "subjects_column", [given.subjects]),
            ("text", "text_columns", given.text),
        ):
            for name in filter(None, names):
                self._roles |= dict.fromkeys(self._named(name, option), role)
        if len(ids := [f'"{self._names[at]}"' for at, r in self._roles.items() if r == "id"]) > 1:
            raise InputError(f"Only one column can hold the ids. Choose {listed(ids, last='or')}.")

    def _guess_id(self) -> None:
        for contents in self._fields(Kind.ID)[:1]:
            self._require_distinct(contents)
            self._roles[contents.positions[0]] = "id"

    def _require_distinct(self, contents: Contents) -> None:
        names = [self._names[at].casefold() for at in contents.positions]
        if repeated := next((name for name in names if names.count(name) > 1), None):
            self._header.find([repeated])  # names the repeated column

    def _is_annif_text(self) -> bool:
        """In Annif's forms, `text` is the whole text, and a title beside it is metadata."""
        texts = [at for at, each in enumerate(self._headings) if each.field == "text"]
        if [self._names[at] for at in texts] != ["text"]:
            return False
        is_whole = set(self._names) >= _ANNIF or bool(Contents(self._rows, texts).values)
        return is_whole and self._roles.get(texts[0], "text") == "text"

    def _take_headed_texts(self) -> None:
        """The first of each kind, and others where they are running text or fill its gaps."""
        for kind in TEXT_KINDS:
            taken = [at for at, each in enumerate(self._headings) if each.kind == kind]
            taken = [at for at in taken if self._roles.get(at) == "text"]
            filled = Contents(self._rows, taken).rows
            for contents in self._fields(kind):
                self._require_distinct(contents)
                is_more = contents.is_running and kind != Kind.TITLE
                if not taken or is_more or (contents.rows - filled and contents.is_phrases):
                    self._assign("text", contents)
                    taken += contents.positions
                    filled |= contents.rows

    def _take_other_texts(self, beside_whole: bool) -> None:
        """Beside Annif's `text`, only a column that is clearly longer is text too."""
        taken = Contents(self._rows, [at for at, role in self._roles.items() if role == "text"])
        has_text = bool(taken.values)
        if beside_whole:
            others = self._fields(Kind.SUMMARY, Kind.BODY, Kind.UNKNOWN)
            self._assign("text", *(e for e in others if e.is_running and e.words > 2 * taken.words))
            return
        if self._export and has_text:
            return  # its other columns of prose are notes, addresses and references
        unknown = self._fields(Kind.UNKNOWN)
        self._assign("text", *(running := [each for each in unknown if each.is_running]))
        if has_text or running:
            first = min(at for at, role in self._roles.items() if role == "text")
            before = [each for each in unknown if each.is_sentences and each.positions[0] < first]
            if len(before) == 1 and not self._fields(Kind.TITLE, all=True):
                self._assign("text", *before)
            return
        unused = self._fields(Kind.UNKNOWN, Kind.OTHER, Kind.SUBJECTS)
        likely = [each for each in unknown if each.is_phrases]
        if len(self._names) == 1 and not self._roles:
            likely = [each for each in unused if each.words]
        likely = [each for each in likely if each.is_sentences] or likely
        if len(likely := likely or [each for each in unused if each.is_running]) > 1:
            raise InputError(
                f"In {self._header.path}, the text could be in {self._listed(likely)}. "
                + with_options("Name one or more with {text_columns}.")
            )
        self._assign("text", *likely)

    def _settle_subjects(self) -> list[Contents]:
        """Gives the columns between which nothing decides."""
        named = [at for at, role in self._roles.items() if role == "subjects"]
        fields = [Contents(self._rows, [at]) for at in named]
        headed = [] if named else self._fields(Kind.SUBJECTS)
        others = [] if named or self._given.known is None else self._fields(Kind.UNKNOWN)
        others = [each for each in others if each.words < 40 and _may_be_subjects(each)]
        self._look_up(*fields, *headed, *others)
        rivals: list[Contents] = []
        if not named:
            fields, rivals = _subjects(headed, others)
            self._assign("subjects", *fields)
        for at in (at for contents in fields for at in contents.positions):
            column = Contents(self._rows, [at])
            column.known = fields[0].known
            if mark := column.separator:
                self._separators[at] = mark, frozenset(n for n in column.known if mark in n)
        return rivals

    def _look_up(self, *fields: Contents) -> None:
        """All at once, since each search goes through the whole thesaurus."""
        names = {name for contents in fields for name in contents.names()}
        known = self._given.known(sorted(names)) if self._given.known and names else ()
        for contents in fields:
            contents.known = known


def _may_be_subjects(contents: Contents) -> bool:
    """Numbers and single letters match notations by chance, and one value says nothing."""
    names = contents.subjects()
    telling = sum(len(name) > 1 and not name.replace(".", "", 1).isdigit() for name in names)
    return 2 * telling > len(names) and (len(set(names)) > 1 or len(names) <= _FEW_ROWS)


def _subjects(
    headed: list[Contents], others: list[Contents]
) -> tuple[list[Contents], list[Contents]]:
    """The columns with subjects, and those that are as likely as each other."""
    best = max((each.share for each in headed), default=0)
    others = [each for each in others if each.share >= max(0.5, 3 * best)]
    others = [each for each in others if all(map(is_uri, each.concepts))] or others
    if others:
        most = max(len(each.concepts) for each in others)
        rivals = [each for each in others if 2 * len(each.concepts) > most]
        same = all(each.concepts <= rivals[0].concepts for each in rivals)
        apart = sum(len(each.rows) for each in rivals) == len({n for e in rivals for n in e.rows})
        return rivals if apart else rivals[:1], [] if same or apart else rivals
    if not best:
        return [each for each in headed if not each.is_running or each.words < 12][:1], []
    chosen = [next(each for each in headed if each.share >= 0.9 * best)]
    for each in headed:
        if each.share >= best / 2 and each.rows.difference(*(c.rows for c in chosen)):
            chosen.append(each)
    return chosen, []
