"""What is said of groups, however they were formed."""

from collections.abc import Iterator, Sequence

import numpy as np

from skoscope.errors import InputError
from skoscope.measures.aggregation import Aggregate
from skoscope.measures.ranking import highest
from skoscope.model.groups import Group, Grouping, GroupPair, TypicalConcept
from skoscope.service.clusters.document_fingerprints import DocumentFingerprints, read_examples
from skoscope.service.output_files import require_writable, writing
from skoscope.service.state.session import Location, Session

MAX_GROUPS = 200
"""Those that are described and compared with one another at once."""

_NAMING, _EXAMPLES, _SHARED = 3, 3, 3


def require_request(
    groups: int, concepts: int, out: Location | None, report: Location | None
) -> None:
    if not 1 <= groups <= MAX_GROUPS:
        raise InputError(f"{groups:,} groups cannot be described. Ask for 1 to {MAX_GROUPS}.")
    if concepts < 1:
        raise InputError(f"A group cannot be described by {concepts} concepts. Ask for 1 or more.")
    if out:
        require_writable(out, ".csv", ".parquet")
    if report:
        require_writable(report, ".html")


def describe_groups(
    session: Session,
    collection: DocumentFingerprints,
    aggregate: Aggregate,
    concepts: int,
    names: Sequence[str] = (),
) -> tuple[Group, ...]:
    """Groups without names are named by their heaviest concepts."""
    session.progress("Describing the groups", 0, None)
    central = [aggregate.central(group, _EXAMPLES) for group in range(len(aggregate.members))]
    examples = read_examples(session, collection, np.concatenate(central))
    groups = []
    for group, rows in enumerate(central):
        typical = _typical(collection, aggregate, group, max(concepts, _NAMING))
        groups.append(
            Group(
                number=group + 1,
                name=names[group] if names else " · ".join(c.label for c in typical[:_NAMING]),
                documents=len(aggregate.members[group]),
                concepts=aggregate.combined[[group]].nnz,
                cohesion=float(aggregate.cohesion[group]),
                typical=typical[:concepts],
                examples=tuple(examples[row] for row in rows.tolist()),
            )
        )
    return tuple(groups)


def describe_pairs(collection: DocumentFingerprints, aggregate: Aggregate) -> tuple[GroupPair, ...]:
    return tuple(sorted(_pairs(collection, aggregate), key=lambda pair: -pair.similarity))


def write_report(grouping: Grouping, file: Location) -> None:
    from skoscope.charts.groups import groups_report

    with writing(file) as path:
        path.write_text(groups_report(grouping), encoding="utf-8")


def _typical(
    collection: DocumentFingerprints, aggregate: Aggregate, group: int, limit: int
) -> tuple[TypicalConcept, ...]:
    row, having = aggregate.combined[[group]], aggregate.having[[group]].data
    return tuple(
        TypicalConcept(
            **vars(collection.concept(int(row.indices[place]))),
            weight=float(row.data[place]),
            documents=int(having[place]),
        )
        for place in highest(row.data, row.data > 0, limit)
    )


def _pairs(collection: DocumentFingerprints, aggregate: Aggregate) -> Iterator[GroupPair]:
    similarities, overlaps = aggregate.similarities(), aggregate.overlaps()
    documents = aggregate.shared_documents()
    for first in range(len(similarities) - 1):
        for second, shared in enumerate(aggregate.shared_concepts(first, _SHARED), first + 1):
            yield GroupPair(
                first=first + 1,
                second=second + 1,
                similarity=float(similarities[first, second]),
                overlap=float(overlaps[first, second]),
                shared_documents=int(documents[first, second]),
                shared=tuple(map(collection.concept, shared.tolist())),
            )
