"""What a table says of its concepts, and what it would say of a thesaurus that it left unchanged.

The second is found by exporting the thesaurus and reading that. So whatever a cell cannot hold
exactly, such as a line break in a note, is alike on both sides and is no difference.
"""

import tempfile
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from skoscope.loaders.cells import unguarded
from skoscope.loaders.formats.builder import (
    BROADER,
    DEPRECATED,
    NARROWER,
    PREFERRED,
    RELATED,
    TYPE,
    as_uri,
    minted,
)
from skoscope.loaders.formats.spreadsheet import read_concept_table, read_spreadsheet
from skoscope.loaders.skos.labels import LABELS, NOTES
from skoscope.loaders.writers.label_lists import write_annif_vocabulary
from skoscope.loaders.writers.spreadsheet import concept_table
from skoscope.model.progress import silent
from skoscope.model.source import TableLayout
from skoscope.model.statements import Statements, rows_in
from skoscope.model.thesaurus import Thesaurus, language_code
from skoscope.model.vocabulary import SKOS

_NOTES = {SKOS + name for name in NOTES}
_TEXTS = _NOTES | {SKOS + name for name in LABELS.values()}


class Fact(NamedTuple):
    """One value in a cell."""

    uri: str
    predicate: str
    value: str
    tag: str


@dataclass(frozen=True)
class TableDifference:
    added: list[Fact]
    removed: list[Fact]
    kept: set[Fact]
    columns: set[tuple[str, str]]
    """The table's predicates, each with its language tag as the thesaurus writes it."""

    def __len__(self) -> int:
        """The number of cells that differ."""
        return len({(fact.uri, *_column(fact)) for fact in (*self.added, *self.removed)})

    def is_within(self, other: "TableDifference") -> bool:
        return set(self.added) <= set(other.added) and set(self.removed) <= set(other.removed)


def table_difference(
    table: Statements, layout: TableLayout, thesaurus: Thesaurus, statements: Statements
) -> TableDifference:
    """How a table differs from a thesaurus, in the columns that it has."""
    aliases = uri_aliases([*thesaurus.uris.to_pylist(), *thesaurus.deprecated["uri"].to_pylist()])
    held = _facts(read_concept_table(concept_table(thesaurus, statements)).statements, aliases)
    given = _facts(table, aliases)
    tags = _tags(given, held, {tag for predicate, tag in layout.columns if predicate in _TEXTS})
    given = _retagged(given, tags)
    columns = {(p, tags.get(tag, tag) if p in _TEXTS else tag) for p, tag in layout.columns}
    if layout.annif:
        named = {f.uri for f in held if f.predicate == PREFERRED and _column(f) not in columns}
        given = {f for f in given if f.predicate != DEPRECATED or f.uri not in named}
    retired = {fact.uri for fact in held if fact.predicate == DEPRECATED}
    if layout.headerless:
        held = {fact for fact in held if fact.uri in retired}
        held |= _retagged(_facts(_vocabulary(thesaurus, tags.get("", "")), aliases), tags)

    rows = {fact.uri for fact in given if fact.predicate == TYPE}
    unlisted = retired - rows if layout.annif or (DEPRECATED, "") not in columns else set()
    scope = {_column(Fact("", predicate, "", tag)) for predicate, tag in columns} | {(TYPE, "")}
    old = {_key(fact): fact for fact in held if fact.uri not in unlisted}
    new = {_key(fact): fact for fact in given}
    return TableDifference(
        added=sorted(fact for key, fact in new.items() if key not in old),
        removed=sorted(f for key, f in old.items() if key not in new and _column(f) in scope),
        kept={key for key in old if key in new},
        columns=columns,
    )


def uri_aliases(uris: Iterable[str]) -> dict[str, str]:
    """The URIs that a table's reader takes for ids, such as `doi:10.1/a`, by what it makes."""
    return {read: uri for uri in uris if (read := as_uri(uri) or minted(uri)) != uri}


def cell_text(text: str) -> str:
    """A text as far as a cell keeps it."""
    return unguarded(" ".join(text.split()))


def _facts(statements: Statements, aliases: dict[str, str]) -> set[Fact]:
    """A link that can be written in either of two rows has one form."""
    facts = set()
    for uri, predicate, value, datatype, tag in rows_in(statements):
        uri, value = aliases.get(uri, uri), value if datatype else aliases.get(value, value)
        if predicate == NARROWER:
            uri, predicate, value = value, BROADER, uri
        elif predicate == RELATED:
            uri, value = sorted([uri, value])
        facts.add(Fact(uri, predicate, value, tag))
    return facts


def _column(fact: Fact) -> tuple[str, str]:
    """An export has one column for the notes of a language, whatever their region."""
    return fact.predicate, language_code(fact.tag) if fact.predicate in _NOTES else fact.tag


def _key(fact: Fact) -> Fact:
    return fact._replace(tag=language_code(fact.tag)) if fact.predicate in _NOTES else fact


def _tags(given: set[Fact], held: set[Fact], tags: set[str]) -> dict[str, str]:
    """For a column with no language, or with `en` for `en-US`, the tag that its labels have."""
    labels = {f[:3]: f.tag for f in given if f.predicate in _TEXTS - _NOTES}
    votes = Counter((labels[fact[:3]], fact.tag) for fact in held if fact[:3] in labels)
    found: dict[str, str] = {}
    for tag, own in sorted(votes, key=lambda pair: (-votes[pair], pair)):
        if tag == own or (own not in tags and tag.lower() in ("", own.lower(), language_code(own))):
            found.setdefault(tag, own)
    return found


def _retagged(facts: set[Fact], tags: dict[str, str]) -> set[Fact]:
    changed = {tag: own for tag, own in tags.items() if tag != own}
    return {
        fact._replace(tag=changed[fact.tag])
        if fact.tag in changed and fact.predicate in _TEXTS
        else fact
        for fact in facts
    }


def _vocabulary(thesaurus: Thesaurus, tag: str) -> Statements:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "vocabulary.tsv"
        with path.open("wb") as stream:
            write_annif_vocabulary(thesaurus, tag, stream)
        return read_spreadsheet(path, silent).statements
