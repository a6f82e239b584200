"""The likely parents of concepts that a thesaurus does not have yet."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from skoscope.errors import InputError
from skoscope.loaders.new_concepts import read_new_concepts
from skoscope.model.arguments import require_at_least
from skoscope.model.placement import NewConcept, Placement
from skoscope.model.texts import folded_list, tidy
from skoscope.model.thesaurus import column
from skoscope.model.wording import listed
from skoscope.service.likeness import Embeddings, encoder_for
from skoscope.service.placement.placers import (
    as_parent,
    has_definitions,
    label_language,
    placer_of,
)
from skoscope.service.state.cache import derived
from skoscope.service.state.concept_names import spelt
from skoscope.service.state.revision import Revision
from skoscope.service.state.session import Session

if TYPE_CHECKING:
    from skoscope.indexing.placement.label_languages import LabelLanguages
    from skoscope.indexing.placement.placer import Candidate

Wanted = str | tuple[str, str | None] | NewConcept
"""A label, or a label and a definition."""

_NO_HIERARCHY = "No concept of this thesaurus has a parent, so there is no hierarchy to go by."
_NOTHING_ALIKE = "No concept has a similar label. Try another wording, or give a definition."
_FEW_LINKS = "This thesaurus has too few broader links to learn from, so the scores are rough."


def place(
    session: Session,
    concepts: str | NewConcept | Iterable[Wanted] | Path,
    *,
    definition: str | None = None,
    limit: int = 5,
    language: str | None = None,
    embeddings: Embeddings = False,
    thesaurus: str | None = None,
) -> list[Placement]:
    """The likely parents of a new concept, of several, or of those in a file. Nothing is changed.

    `concepts` is a label, a list of labels or of (label, definition) pairs, or a file's `Path`.
    `language` is that of the labels, both given and shown. By default each label's is detected.
    """
    if isinstance(concepts, str):
        wanted = [NewConcept(concepts, definition)]
    elif definition is not None:
        raise InputError("A definition belongs to one label. With several, give each its own.")
    elif isinstance(concepts, Path):
        wanted = read_new_concepts(concepts)
    elif isinstance(concepts, NewConcept):
        wanted = [concepts]
    else:
        wanted = list(map(_new_concept, concepts))
    revision = session.revision(thesaurus)
    codes = [language or _label_languages(revision).of(spelt(each.label)) for each in wanted]
    found: dict[int, Placement] = {}
    for code in dict.fromkeys(codes):
        rows = [row for row, own in enumerate(codes) if own == code]
        some = [wanted[row] for row in rows]
        placed = placements(
            session, revision, some, language=code, embeddings=embeddings, limit=limit
        )
        found.update(zip(rows, placed, strict=True))
    return [found[row] for row in range(len(wanted))]


@derived
def _label_languages(revision: Revision) -> "LabelLanguages":
    """Among the leading language and those that name at least half as many concepts."""
    from skoscope.indexing.likeness import concept_texts
    from skoscope.indexing.placement.label_languages import LabelLanguages

    thesaurus = revision.thesaurus
    codes = thesaurus.languages or ("",)
    labels = {code: concept_texts(thesaurus, code, "preferred").texts for code in codes}
    enough = len(labels[codes[0]]) / 2
    return LabelLanguages({code: texts for code, texts in labels.items() if len(texts) >= enough})


def _new_concept(given: Wanted) -> NewConcept:
    if isinstance(given, tuple | list) and len(given) == 2:
        return NewConcept(*given)
    return given if isinstance(given, NewConcept) else NewConcept(given)


def placements(
    session: Session,
    revision: Revision,
    concepts: Sequence[NewConcept],
    *,
    language: str | None = None,
    embeddings: Embeddings = False,
    limit: int = 5,
) -> list[Placement]:
    require_at_least(1, "limit", limit)
    encoder = encoder_for(session, embeddings)
    code = label_language(revision, language)
    labels = [tidy(spelt(each.label)) for each in concepts]
    definitions = [tidy(spelt(each.definition or "")) for each in concepts]
    existing = _carriers(revision, labels)
    ranked: list[list[Candidate]] = [[] for _ in concepts]
    notes: list[str | None] = [_NO_HIERARCHY] * len(concepts)
    if len(revision.thesaurus.broader):
        defined = np.array([bool(text) and has_definitions(revision, code) for text in definitions])
        for kind in np.unique(defined).tolist():
            rows = np.flatnonzero(defined == kind).tolist()
            placer = placer_of(session, revision, code, encoder, kind, progress=session.progress)
            texts = [labels[row] for row in rows], [definitions[row] for row in rows]
            spare = max(len(existing[row]) for row in rows)
            for row, found in zip(rows, placer.place(*texts, limit + spare), strict=True):
                ranked[row] = [each for each in found if each.concept not in existing[row]][:limit]
                rough = None if placer.has_learnt else _FEW_LINKS
                notes[row] = rough if ranked[row] else _NOTHING_ALIKE
    results = []
    for label, found, nodes, note in zip(labels, ranked, existing, notes, strict=True):
        parents = tuple(as_parent(revision, each, language) for each in found)
        known = tuple(revision.concept(node, language) for node in nodes)
        if known:
            note = _taken(label, [each.label for each in known])
        results.append(Placement(label, parents, known, note))
    return results


def _taken(label: str, concepts: list[str]) -> str:
    names = listed([f'"{each}"' for each in concepts])
    return f'"{label}" is already a label of {names}. Check that you need another concept.'


def _carriers(revision: Revision, labels: list[str]) -> list[list[int]]:
    """For each label, the concepts that have it, whatever its case, accents and language."""
    wanted, known = folded_list(labels), revision.names.folded_labels
    rows = np.flatnonzero(pc.is_in(known, pa.array(wanted, known.type)))
    owners = column(revision.thesaurus.labels, "concept")[rows].tolist()
    found: dict[str, set[int]] = {}
    for text, concept in zip(known.take(rows).to_pylist(), owners, strict=True):
        found.setdefault(text, set()).add(concept)
    return [sorted(found.get(text, ())) for text in wanted]
