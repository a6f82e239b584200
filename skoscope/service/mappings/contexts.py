"""A concept as one needs to see it in order to judge a mapping."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Self

import pyarrow.compute as pc

from skoscope.model.thesaurus import Concept, LabelKind, language_code, rows_of, string
from skoscope.service.state.revision import Revision

_PARENTS, _NARROWER, _SYNONYMS, _NOTES = 4, 8, 12, 3
_LONGEST_NOTE = 600


@dataclass(frozen=True)
class ConceptContext(Concept):
    thesaurus: str | None = None
    """None unless it is a current concept of a thesaurus in the workspace."""
    paths: tuple[tuple[str, ...], ...] = ()
    """The labels from a top concept down to each of its first parents."""
    narrower: tuple[str, ...] = ()
    narrower_count: int = 0
    synonyms: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    """Definitions and scope notes."""

    @classmethod
    def from_json(cls, record: dict[str, Any]) -> Self:
        def tupled(value: Any) -> Any:
            return tuple(map(tupled, value)) if isinstance(value, list) else value

        return cls(**{name: tupled(value) for name, value in record.items() if name != "thesaurus"})


def context_of(
    revisions: Iterable[Revision],
    concept: Concept,
    language: str | None = None,
    *,
    beside: Revision | None = None,
) -> ConceptContext:
    """From the first revision that has the concept. Without one, it is what is given.

    `beside` is the thesaurus of those who will read it.
    """
    for revision in revisions:
        if (node := pc.index(revision.thesaurus.uris, string(concept.uri)).as_py()) >= 0:
            return _context(revision, node, revision.language_beside(beside or revision, language))
    return ConceptContext(**vars(concept))


def _context(revision: Revision, node: int, language: str | None) -> ConceptContext:
    thesaurus, hierarchy = revision.thesaurus, revision.hierarchy

    def label(node: int) -> str:
        return revision.concept(node, language).label

    def path(node: int) -> tuple[str, ...]:
        steps = [node]
        while len(parents := thesaurus.parents[steps[-1]]):
            steps.append(int(parents[hierarchy.depth[parents].argmin()]))
        return tuple(map(label, reversed(steps)))

    shown = language_code(language or next(iter(thesaurus.languages), ""))
    labels, notes = (
        sorted(rows_of(table, node).to_pylist(), key=lambda row: row["language"] != shown)
        for table in (thesaurus.labels, thesaurus.notes)
    )
    labels.sort(key=lambda row: row["kind"])
    own = revision.concept(node, language)
    synonyms = dict.fromkeys(row["text"] for row in labels if row["kind"] != LabelKind.HIDDEN)
    defining = [row["text"] for row in notes if row["kind"] in ("definition", "scopeNote")]
    children = hierarchy.children[node].tolist()
    return ConceptContext(
        own.uri,
        own.label,
        revision.name,
        tuple(map(path, thesaurus.parents[node].tolist()[:_PARENTS])),
        tuple(sorted(map(label, children))[:_NARROWER]),
        len(children),
        tuple(text for text in synonyms if text != own.label)[:_SYNONYMS],
        tuple(t[:_LONGEST_NOTE] + "…" * (len(t) > _LONGEST_NOTE) for t in defining[:_NOTES]),
    )
