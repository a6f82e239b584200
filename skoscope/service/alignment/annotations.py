"""Translating an annotation set into another thesaurus, along mappings."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from skoscope.errors import AmbiguousError, ConflictError, InputError
from skoscope.model.annotations import Annotations
from skoscope.model.arguments import require_at_least, valid_name
from skoscope.model.arrays import Rows, gather, offsets_of
from skoscope.model.mappings import EQUIVALENCES, ConceptMapping
from skoscope.model.messages import with_options
from skoscope.model.results import Result
from skoscope.model.thesaurus import MAPPINGS, Concept
from skoscope.model.wording import listed
from skoscope.service.corpora.annotations import (
    AnnotationSet,
    covered_documents,
    find_set,
    first_of_their_kind,
    has_a_concept,
    read_set,
    require_not_manual,
)
from skoscope.service.corpora.corpora import set_names
from skoscope.service.corpora.sets_of_a_thesaurus import require_own
from skoscope.service.edits.labels import one_of
from skoscope.service.evaluation.training_documents import training_documents
from skoscope.service.indexing.backends import TRAINING_COLUMN
from skoscope.service.mappings.files import mappings_in
from skoscope.service.mappings.stated import mappings_between, neighbours
from skoscope.service.state.revision import Revision
from skoscope.service.state.session import Location, Session
from skoscope.storage.tables import ANNOTATIONS, COVERED, annotation_table

Targets = dict[int, dict[str, set[int]]]
"""For a concept of the first thesaurus, those of the second by relation."""


@dataclass(frozen=True)
class UnmappedConcept(Concept):
    documents: int
    other_relations: tuple[str, ...]
    """Those of its mappings, none of which was followed."""


@dataclass(frozen=True)
class AnnotationsTranslated(Result):
    name: str
    subjects: int
    """Those of the first set. A concept counts once for each of its documents."""
    carried: dict[str, int]
    """How many of them were translated, by relation."""
    lost: int
    lost_by_relation: dict[str, int]
    """How many of the lost ones have a mapping with a relation that was not followed."""
    documents: int
    """Those that had a subject."""
    documents_with_losses: int
    documents_emptied: int
    """Those that have no subject left."""
    annotations: int
    """Those of the new set."""
    unmapped_concepts: int
    unmapped: tuple[UnmappedConcept, ...]
    """The most used."""
    warnings: tuple[str, ...]


def translate_annotations(
    session: Session,
    annotation_set: str,
    *,
    to: str,
    mappings: Location | None = None,
    relations: Sequence[str] = EQUIVALENCES,
    name: str | None = None,
    replace: bool = False,
    limit: int = 20,
    thesaurus: str | None = None,
) -> AnnotationsTranslated:
    """Copy the set `CORPUS/SET` into the thesaurus `to`, as the set `SET-TO` beside it.

    It follows the mappings that the two thesauri have to each other, or else those in the file
    `mappings`. Each concept follows only the closest of the `relations` that it has.
    """
    require_at_least(1, "limit", limit)
    chosen = {one_of(each, MAPPINGS, "mapping relation") for each in relations}
    if not chosen:
        raise InputError("Name at least one relation to follow, such as exactMatch.")
    followed = [relation for relation in MAPPINGS if relation in chosen]
    source, second = find_set(session, annotation_set, thesaurus), session.revision(to)
    first = _thesaurus_of(session, source, second, thesaurus)
    corpus, own_name = source.corpus, source.name.partition("/")[2]
    new_name = valid_name((name or f"{own_name}-{second.name}").removeprefix(f"{corpus.name}/"))
    require_not_manual(new_name)
    if new_name == own_name:
        raise ConflictError(with_options("The old set is kept. Give the new one another {name}."))
    if not replace and new_name in set_names(session, corpus):
        raise ConflictError(
            f"{corpus.name}/{new_name} exists. "
            + with_options("Choose another {name}, or overwrite it with {replace}.")
        )
    read = None if mappings is None else mappings_in(mappings, first, second)
    targets = _targets(first, second, read.mappings if read else mappings_between(first, second))
    used = {c: next((r for r in followed if r in found), "") for c, found in targets.items()}
    before = read_set(session, first, source)
    after = _translated(before, [(c, t) for c in used for t in targets[c].get(used[c], ())], first)
    if not len(after.scores):
        raise InputError(
            f'No subject of {source.name} has a mapping to "{second.name}" as '
            f"{listed(followed, last='or')}. "
            + with_options("Align the two and accept mappings, or name a file with {mappings}.")
        )
    how = f"the mappings in {Path(mappings).name}" if mappings else "the stored mappings"
    _keep(session, source, first, second, new_name, after, how)

    concepts = before.concepts
    uses = np.bincount(concepts.values, minlength=len(first.thesaurus))
    unmapped = [c for c in np.argsort(-uses, kind="stable").tolist() if uses[c] and not used.get(c)]
    is_lost = np.isin(concepts.values, unmapped)
    others = {r: int(sum(uses[c] for c in unmapped if r in targets.get(c, ()))) for r in MAPPINGS}
    return AnnotationsTranslated(
        name=f"{corpus.name}/{new_name}",
        subjects=len(concepts.values),
        carried={r: int(sum(uses[c] for c in used if used[c] == r)) for r in followed},
        lost=int(is_lost.sum()),
        lost_by_relation={relation: count for relation, count in others.items() if count},
        documents=int(np.count_nonzero(concepts.lengths)),
        documents_with_losses=len(np.unique(concepts.owners[is_lost])),
        documents_emptied=int(((concepts.lengths > 0) & (after.concepts.lengths == 0)).sum()),
        annotations=len(after.scores),
        unmapped_concepts=len(unmapped),
        unmapped=tuple(
            UnmappedConcept(
                **vars(first.concept(c)),
                documents=int(uses[c]),
                other_relations=tuple(sorted(targets.get(c, ()))),
            )
            for c in unmapped[:limit]
        ),
        warnings=read.warnings if read else (),
    )


def _thesaurus_of(
    session: Session, source: AnnotationSet, second: Revision, name: str | None
) -> Revision:
    if name == second.name:
        raise InputError(f'The set belongs to "{name}" already. Choose another thesaurus.')
    if name:
        require_own(session, first := session.revision(name), source)
        return first
    found = [each for each in neighbours(session, second) if has_a_concept(session, each, source)]
    if not found:
        raise InputError(
            f'{source.name} has no concept of any thesaurus other than "{second.name}". '
            "Load the thesaurus that its subjects are from."
        )
    if len(found) > 1:
        raise AmbiguousError(
            f"{source.name} has concepts of {listed([each.name for each in found])}. "
            + with_options("Name the one to translate from with {thesaurus}.")
        )
    return found[0]


def _targets(first: Revision, second: Revision, mappings: list[ConceptMapping]) -> Targets:
    """A deprecated target stands for its one replacement. A concept that both have stays itself."""
    own = pc.index_in(pa.array([m.first.uri for m in mappings], pa.string()), first.thesaurus.uris)
    theirs = second.names.find_all([each.second.uri for each in mappings]).tolist()
    rows = [*zip(own.to_pylist(), (each.relation for each in mappings), theirs, strict=True)]
    same = pc.index_in(first.thesaurus.uris, second.thesaurus.uris).to_pylist()
    rows += [(node, "exactMatch", twin) for node, twin in enumerate(same) if twin is not None]
    found: Targets = defaultdict(lambda: defaultdict(set))
    for concept, relation, target in rows:
        if concept is not None and target >= 0:
            found[concept][relation].add(target)
    return dict(found)


def _translated(before: Annotations, links: list[tuple[int, int]], first: Revision) -> Annotations:
    """Where two subjects become one, it has the better score."""
    ends = np.array(sorted(links), np.int32).reshape(-1, 2)
    table = Rows.from_pairs(ends[:, 0], ends[:, 1], len(first.thesaurus))
    offsets, positions = gather(table.offsets, before.concepts.values)
    origins = np.repeat(np.arange(len(before.scores)), np.diff(offsets))
    lengths = np.bincount(before.concepts.owners[origins], minlength=len(before))
    rows = Rows(offsets_of(lengths), table.values[positions])
    after = Annotations(rows, before.scores[origins], before.occurrences[origins])
    return after.where(first_of_their_kind(rows))


def _keep(
    session: Session,
    source: AnnotationSet,
    first: Revision,
    second: Revision,
    name: str,
    annotations: Annotations,
    how: str,
) -> None:
    """A model's finds stay unfit for scoring on the documents that it was trained on."""
    learnt, covered = training_documents(session, first, source), covered_documents(session, source)

    def tables() -> Iterator[pa.Table]:
        start = 0
        for length in session.catalogue.numbered(source.corpus.file).lengths:
            rows = np.arange(start, start := start + length)
            table = annotation_table(annotations.take(rows), second.thesaurus.uris)
            table = table.append_column(TRAINING_COLUMN, [learnt[rows]])
            yield table.append_column(COVERED, [covered[rows]])

    details = {
        "thesaurus": second.name,
        "revision": second.entry.number,
        "language": source.language,
        "source": f"{source.name} by {how}",
        "uncovered": source.corpus.documents - source.documents,
        "translated_from": source.name.partition("/")[2],
        "training_column": TRAINING_COLUMN.name,
    }
    schema = ANNOTATIONS.append(TRAINING_COLUMN).append(COVERED)
    with session.catalogue.written(schema, tables()) as file:
        session.catalogue.put_set(source.corpus, name, file, details)
