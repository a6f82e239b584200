"""Groups of documents by what they are about."""

from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa

from skoscope.errors import InputError
from skoscope.measures.aggregation import Aggregate
from skoscope.measures.document_clusters import NO_CLUSTER, cluster_fingerprints
from skoscope.model.arrays import Indexes, Rows
from skoscope.model.groups import Group, Grouping
from skoscope.model.wording import counted
from skoscope.service.clusters.document_fingerprints import read_fingerprints
from skoscope.service.clusters.group_descriptions import (
    describe_groups,
    describe_pairs,
    require_request,
    write_report,
)
from skoscope.service.corpora.corpora import document_ids
from skoscope.service.corpora.slices import Where
from skoscope.service.output_files import write_tables
from skoscope.service.state.session import Location, Session


@dataclass(frozen=True)
class DocumentClusters(Grouping):
    cohesion: float
    """The mean cosine between a document and its cluster's combined fingerprint."""
    warnings: tuple[str, ...]
    assignments: pa.Table = field(repr=False, compare=False)
    """Every document's `document_id`, `cluster`, `name` and `similarity` to its cluster."""


def cluster_documents(
    session: Session,
    annotation_set: str,
    *,
    clusters: int = 20,
    seed: int = 0,
    where: Where = (),
    concepts: int = 10,
    out: Location | None = None,
    report: Location | None = None,
    thesaurus: str | None = None,
) -> DocumentClusters:
    """Divide the documents of `CORPUS/SET` by their fingerprints. One with no concept stays out."""
    require_request(clusters, concepts, out, report)
    if seed < 0:
        raise InputError(f"The seed {seed} is negative. Give a whole number from 0.")
    collection = read_fingerprints(session, annotation_set, where, thesaurus)
    session.progress("Clustering documents", 0, None)
    found = cluster_fingerprints(collection.fingerprints, clusters, seed)
    rows, count = np.flatnonzero(found != NO_CLUSTER), int(found.max()) + 1
    aggregate = Aggregate(collection.fingerprints, Rows.from_pairs(found[rows], rows, count))
    groups = describe_groups(session, collection, aggregate, concepts)
    ids = document_ids(session, collection.source.corpus).take(collection.positions)
    too_few = f"These documents can form only {counted(count, 'cluster')}, not {clusters}."
    result = DocumentClusters(
        annotation_set=collection.source.name,
        basis="cluster",
        documents=len(found),
        ungrouped=len(found) - len(rows),
        group_count=count,
        groups=groups,
        pairs=describe_pairs(collection, aggregate),
        cohesion=float(np.average(aggregate.cohesion, weights=aggregate.members.lengths)),
        warnings=(too_few,) if count < clusters else (),
        assignments=_assignments(ids, found, aggregate, groups),
    )
    if out:
        write_tables([result.assignments], out)
    if report:
        write_report(result, report)
    return result


def _assignments(
    ids: pa.Array, found: Indexes, aggregate: Aggregate, groups: tuple[Group, ...]
) -> pa.Table:
    similarity, outside = np.zeros(len(found)), found == NO_CLUSTER
    for group in range(len(groups)):
        similarity[aggregate.members[group]] = aggregate.closeness(group)
    return pa.table(
        {
            "document_id": ids,
            "cluster": pa.array(found + 1, mask=outside),
            "name": pa.array([group.name for group in groups]).take(pa.array(found, mask=outside)),
            "similarity": pa.array(similarity, mask=outside),
        }
    )
