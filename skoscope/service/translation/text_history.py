"""When each concept's preferred labels and notes changed, read from the recorded revisions."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

import pyarrow.compute as pc

from skoscope.loaders.lookup import Lookup, strings
from skoscope.loaders.skos.labels import LITERAL_FORM, TITLES
from skoscope.model.language_tags import language_code
from skoscope.model.statements import Statement, Statements, rows_in
from skoscope.model.vocabulary import RDF, RDFS, SKOS, SKOSXL
from skoscope.service.state.cache import inheritable, inherited
from skoscope.service.state.revision import Revision
from skoscope.service.state.session import Session

PREFERRED = "preferred"
TRANSLATED_NOTES = ("definition", "scopeNote", "example", "note")
"""The notes for a thesaurus's users. The others tell of the editors' work."""

_TITLE, _VALUE = "title", "value"

Field = tuple[str, str]
"""A kind of text, and a language."""
Texts = frozenset[str]


class TextChange(NamedTuple):
    revision: int
    before: Texts
    after: Texts
    is_undo: bool


TextHistory = dict[str, dict[Field, tuple[TextChange, ...]]]
"""For each resource and field that has changed since the first load: how, the oldest first."""


@inheritable
def text_history(session: Session, revision: Revision) -> tuple[int, TextHistory]:
    """With the number of the last revision that it covers."""
    known, history = inherited(text_history, session, revision) or (1, {})
    history = dict(history)
    if known < revision.entry.number:
        for resource, field, change in reversed(_changes_after(session, revision, known)):
            fields = history.get(resource, {})
            history[resource] = fields | {field: (*fields.get(field, ()), change)}
    return revision.entry.number, history


def _changes_after(
    session: Session, revision: Revision, known: int
) -> list[tuple[str, Field, TextChange]]:
    """The latest first: today's statements are taken back, one revision after the other."""
    index, wording = revision.statement_index, _Wording(revision)
    steps = []
    for entry in session.record.entries(revision.name):
        if known < entry.number <= revision.entry.number:
            change = session.record.change(entry)
            steps.append((entry, wording.among(change.added), wording.among(change.removed)))
    rows = [row for _, added, removed in steps for row in added + removed]
    wording.add(wording.among(index.having(objects={row[0] for row in rows})))
    wording.add(wording.among(index.having({*wording.resources, *(row[0] for row in rows)})))
    wording.add(
        wording.among(index.having({*wording.resources, *(r[2] for r in rows if not r[3])}))
    )

    found = []
    for entry, added, removed in steps:
        touched = wording.with_owners({row[0] for row in added + removed})
        now = {resource: wording.of(resource) for resource in touched}
        wording.remove(added)
        wording.add(removed)
        for resource, after in now.items():
            before = wording.of(resource)
            for field in before.keys() | after.keys():
                old, new = frozenset(before.get(field, ())), frozenset(after.get(field, ()))
                if old != new:
                    made = TextChange(entry.number, old, new, entry.kind == "undo")
                    found.append((resource, field, made))
    return found


class _Wording:
    """Statements that give texts: directly, or through a SKOS-XL label or a note resource."""

    def __init__(self, revision: Revision) -> None:
        declared = Lookup(revision.statement_index.having(predicates=[RDFS + "subPropertyOf"]))
        families = {
            _TITLE: TITLES,
            _VALUE: [*declared.family(LITERAL_FORM), RDF + "value"],
            **{kind: declared.family(SKOS + kind) for kind in reversed(TRANSLATED_NOTES)},
            PREFERRED: declared.family(SKOS + "prefLabel", SKOSXL + "prefLabel"),
        }
        self._kinds = {name: kind for kind, family in families.items() for name in family}
        self._predicates = strings(list(self._kinds))
        self._about: defaultdict[str, set[Statement]] = defaultdict(set)
        self._owners: defaultdict[str, set[str]] = defaultdict(set)

    @property
    def resources(self) -> set[str]:
        return {*self._about, *self._owners}

    def among(self, statements: Statements) -> list[Statement]:
        return rows_in(statements.filter(pc.is_in(statements["predicate"], self._predicates)))

    def add(self, rows: Iterable[Statement]) -> None:
        for row in rows:
            self._about[row[0]].add(row)
            if not row[3]:
                self._owners[row[2]].add(row[0])

    def remove(self, rows: Iterable[Statement]) -> None:
        for row in rows:
            self._about[row[0]].discard(row)

    def with_owners(self, resources: set[str]) -> set[str]:
        return resources.union(*(self._owners.get(resource, ()) for resource in resources))

    def of(self, resource: str) -> dict[Field, set[str]]:
        texts: defaultdict[Field, set[str]] = defaultdict(set)
        for row in self._about.get(resource, ()):
            if (kind := self._kinds[row[1]]) == _VALUE:
                continue
            for _, predicate, text, datatype, tag in (
                [row] if row[3] else self._about.get(row[2], ())
            ):
                if datatype and text.strip() and (row[3] or self._kinds[predicate] == _VALUE):
                    texts[kind, language_code(tag)].add(text.strip())
        if any(kind == PREFERRED for kind, _ in texts):
            return {field: found for field, found in texts.items() if field[0] != _TITLE}
        return {
            (PREFERRED if k == _TITLE else k, code): found for (k, code), found in texts.items()
        }
