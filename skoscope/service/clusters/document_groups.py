"""Groups of documents by their metadata: a journal, an organisation, a year."""

from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa

from skoscope.errors import InputError
from skoscope.measures.aggregation import Aggregate
from skoscope.model.arrays import Rows, offsets_of, owners
from skoscope.model.groups import Grouping
from skoscope.model.messages import with_options
from skoscope.service.clusters.document_fingerprints import DocumentFingerprints, read_fingerprints
from skoscope.service.clusters.group_descriptions import (
    describe_groups,
    describe_pairs,
    require_request,
    write_report,
)
from skoscope.service.corpora.metadata import metadata_values
from skoscope.service.corpora.slices import Where, conditions_of, in_slice, value_texts
from skoscope.service.output_files import write_tables
from skoscope.service.state.session import Location, Session


@dataclass(frozen=True)
class DocumentGroups(Grouping):
    fingerprints: pa.Table = field(repr=False, compare=False)
    """Every group's combined fingerprint: `group`, `uri`, `label`, `weight` and `documents`."""


def groups(
    session: Session,
    annotation_set: str,
    *,
    by: str | None = None,
    slices: Where = (),
    where: Where = (),
    limit: int = 20,
    concepts: int = 10,
    out: Location | None = None,
    report: Location | None = None,
    thesaurus: str | None = None,
) -> DocumentGroups:
    """Combine and compare the fingerprints of groups of the documents in `CORPUS/SET`.

    There is a group for each value of the field `by`, or for each condition in `slices`. With
    neither, the documents are one group. The `limit` largest are described.
    """
    require_request(limit, concepts, out, report)
    if by and slices:
        raise InputError(
            "Groups come from a field or from slices. "
            + with_options("Give {by} or {slices}, not both.")
        )
    collection = read_fingerprints(session, annotation_set, where, thesaurus)
    if by:
        names, members = _by_field(session, collection, by)
    else:
        names, members = _by_slices(session, collection, conditions_of(slices))
    order = np.argsort(-members.lengths, kind="stable")
    names, members = [names[group] for group in order], members.take(order)
    largest = Aggregate(collection.fingerprints, members.take(np.arange(min(limit, len(names)))))
    every = largest if len(names) <= limit else Aggregate(collection.fingerprints, members)
    documents = len(collection.positions)
    result = DocumentGroups(
        annotation_set=collection.source.name,
        basis=by or "slice",
        documents=documents,
        ungrouped=documents - int(np.count_nonzero(np.bincount(members.values))),
        group_count=len(names),
        groups=describe_groups(session, collection, largest, concepts, names),
        pairs=describe_pairs(collection, largest),
        fingerprints=_fingerprint_table(collection, every, names),
    )
    if out:
        write_tables([result.fingerprints], out)
    if report:
        write_report(result, report)
    return result


def _by_field(
    session: Session, collection: DocumentFingerprints, field: str
) -> tuple[list[str], Rows]:
    """A list puts a document in several groups. As in a slice, letter case makes no difference."""
    values = metadata_values(session, collection.source.corpus, field)
    found: dict[str, tuple[str, list[int]]] = {}
    for row, position in enumerate(collection.positions.tolist()):
        for text in value_texts(values[position]):
            rows = found.setdefault(text.casefold(), (text, []))[1]
            if not rows or rows[-1] != row:
                rows.append(row)
    if not found:
        raise InputError(f'None of these documents has a value for "{field}". Name another field.')
    names, members = zip(*(found[key] for key in sorted(found)), strict=True)
    return list(names), Rows(offsets_of(np.array([*map(len, members)])), np.concatenate(members))


def _by_slices(
    session: Session, collection: DocumentFingerprints, conditions: list[str]
) -> tuple[list[str], Rows]:
    corpus, positions = collection.source.corpus, collection.positions
    members = {
        condition: np.flatnonzero(in_slice(session, corpus, condition)[positions])
        for condition in conditions
    } or {"all": np.arange(len(positions))}
    for condition, rows in members.items():
        if not len(rows):
            raise InputError(
                with_options("No document that {where} keeps has ") + f"{condition}. Leave one out."
            )
    lengths = np.array([*map(len, members.values())])
    return list(members), Rows(offsets_of(lengths), np.concatenate([*members.values()]))


def _fingerprint_table(
    collection: DocumentFingerprints, aggregate: Aggregate, names: list[str]
) -> pa.Table:
    combined, revision = aggregate.combined, collection.revision
    group = owners(combined.indptr)
    order = np.lexsort((-combined.data, group))
    nodes = combined.indices[order]
    return pa.table(
        {
            "group": pa.array(names).take(group),
            "uri": revision.thesaurus.uris.take(nodes),
            "label": revision.captions(collection.source.language).take(nodes),
            "weight": combined.data[order],
            "documents": aggregate.having.data[order].astype(np.int64),
        }
    )
