"""Clustering the terms of a corpus at one threshold."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Unpack

import numpy as np
import pyarrow as pa

from skoscope.measures.clustering import NETWORK, SINGLE_LINK, classes_of
from skoscope.model.arguments import valid_name
from skoscope.model.arrays import Rows, Scores
from skoscope.model.classification import Classification
from skoscope.service.clusters.stored_clusterings import ClusteringInfo, keep_clustering
from skoscope.service.clusters.term_occurrences import (
    TermOptions,
    links_of,
    read_occurrences,
    require_choices,
    strongest_first,
)
from skoscope.service.output_files import require_writable, write_tables, writing
from skoscope.service.state.session import Location, Session
from skoscope.storage.clusterings import ClusteringFiles

_TERMS_SHOWN = 12


@dataclass(frozen=True)
class TermClass:
    size: int
    terms: tuple[str, ...]
    """The first few, and for concepts their labels."""
    similarity: float | None
    """Of a link in a network."""


@dataclass(frozen=True)
class TermClustering(ClusteringInfo, table="table"):
    documents: int
    links: int
    lone_terms: int
    """Those with no link. Each is a class of its own, and a network leaves them out."""
    leading: tuple[TermClass, ...]
    """The largest classes, or a network's strongest links."""
    warnings: tuple[str, ...]
    classification: Classification = field(repr=False)
    labels: pa.Array | None = field(repr=False)
    similarities: Scores | None = field(repr=False)

    def table(self) -> pa.Table:
        """A row for each term of each class, or for each link of a network."""
        classes = self.classification.classes
        rest: dict[str, object]
        if self.classification.network:
            members = {"1": classes.values[::2], "2": classes.values[1::2]}
            rest = {"similarity": self.similarities}
        else:
            members, rest = {"": classes.values}, {"class": classes.owners + 1}
        columns = {f"term{end}": self.classification.terms.take(at) for end, at in members.items()}
        columns |= rest
        if self.labels is not None:
            columns |= {f"label{end}": self.labels.take(at) for end, at in members.items()}
        return pa.table(columns)


def cluster_terms(
    session: Session,
    source: str,
    *,
    method: str = SINGLE_LINK,
    measure: str = "tanimoto",
    threshold: float = 0.5,
    name: str | None = None,
    replace: bool = False,
    out: Location | None = None,
    limit: int = 10,
    **options: Unpack[TermOptions],
) -> TermClustering:
    """Cluster the words of `CORPUS`, or the concepts of `CORPUS/SET`, by their co-occurrence.

    Two terms are linked if their similarity is at least the threshold. `method` is `single-link`,
    `cliques`, or `network` for the links themselves. `name` stores the result and `out` writes it.
    """
    require_choices(method, measure, threshold)
    if out:
        require_writable(out, ".csv", ".parquet", ".txt")
    if name is not None and valid_name(name) and not replace:
        ClusteringFiles(session.database).require_free(name)
    found = read_occurrences(session, source, options)
    links = links_of(session, found, measure, threshold)
    session.progress("Forming the classes", 0, None)
    network = method == NETWORK
    links = strongest_first(links, found) if network else links
    terms, labels, classes = found.terms, found.labels, classes_of(links, method)
    linked = np.zeros(len(terms), bool)
    linked[links.first] = linked[links.second] = True
    if network:
        terms, labels = terms.filter(linked), None if labels is None else labels.filter(linked)
        classes = Rows(classes.offsets, (np.cumsum(linked, dtype=np.int32) - 1)[classes.values])
    similarities = links.similarities if network else None
    unlinked = f"No two terms are as similar as {threshold:g}. Lower the threshold."
    result = TermClustering(
        *(name, found.source, method, measure, threshold, len(terms), len(classes)),
        documents=len(found.documents),
        links=len(links),
        lone_terms=int((~linked).sum()),
        leading=_leading(terms if labels is None else labels, classes, similarities, limit),
        warnings=() if len(links) else (unlinked,),
        classification=Classification(terms, classes, network),
        labels=labels,
        similarities=similarities,
    )
    if out:
        _write(result, out)
    if name is not None:
        keep_clustering(session, result, result.classification, replace)
    return result


def _leading(
    names: pa.Array, classes: Rows, similarities: Scores | None, limit: int
) -> tuple[TermClass, ...]:
    return tuple(
        TermClass(
            len(members),
            tuple(names.take(members[:_TERMS_SHOWN]).to_pylist()),
            None if similarities is None else float(similarities[number]),
        )
        for number in range(min(limit, len(classes)))
        if len(members := classes[number]) > 1
    )


def _write(result: TermClustering, out: Location) -> None:
    if Path(out).suffix.lower() != ".txt":
        write_tables([result.table()], out)
        return
    terms, classes = result.classification.terms.to_pylist(), result.classification.classes
    with writing(out) as path, path.open("w", encoding="utf-8", newline="\n") as file:
        for number in range(len(classes)):
            file.write("\t".join(map(terms.__getitem__, classes[number].tolist())) + "\n")
