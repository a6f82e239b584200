"""The workspace's clusterings."""

from dataclasses import dataclass, fields
from dataclasses import replace as replaced

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from skoscope.errors import NotFoundError
from skoscope.model.arrays import Rows
from skoscope.model.classification import Classification
from skoscope.model.results import Result
from skoscope.model.wording import listed
from skoscope.service.linked_data.uri_owners import are_concepts
from skoscope.service.state.session import Session
from skoscope.storage.catalogue import Catalogue
from skoscope.storage.clusterings import ClusteringFiles
from skoscope.storage.public_record import PublicRecord


@dataclass(frozen=True)
class ClusteringInfo(Result):
    name: str | None
    """None for one that is not stored."""
    source: str
    method: str
    measure: str
    threshold: float
    terms: int
    classes: int
    """In a network each link is a class."""


def clusterings(session: Session) -> list[ClusteringInfo]:
    """The stored clusterings."""
    entries = ClusteringFiles(session.database).entries().values()
    infos = {entry.name: ClusteringInfo(**entry.details["info"]) for entry in entries}
    if not isinstance(session.record, PublicRecord):
        return list(infos.values())
    return [
        replaced(info, terms=len(public.terms), classes=len(public.classes))
        for name, info in infos.items()
        if (public := stored_clustering(session, name))
    ]


def remove_clustering(session: Session, name: str) -> None:
    """Remove a stored clustering."""
    files = ClusteringFiles(session.database)
    if name not in (known := files.entries()):
        remedy = "Make one with: cluster terms CORPUS --name NAME"
        remedy = f"There is {listed(list(known), 20)}." if known else remedy
        raise NotFoundError(f'No clustering is named "{name}". {remedy}')
    files.remove(known[name])


def keep_clustering(
    session: Session, info: ClusteringInfo, classification: Classification, replace: bool
) -> None:
    """Store it under its name. Every term must be in a class."""
    assert info.name
    terms, classes = classification.terms, classification.classes
    lists = pa.LargeListArray.from_arrays(classes.offsets, terms.take(classes.values))
    summary = {field.name: getattr(info, field.name) for field in fields(ClusteringInfo)}
    details = {"info": summary, "network": classification.network}
    ClusteringFiles(session.database).put(info.name, lists, details, replace)


def stored_clustering(session: Session, name: str) -> Classification | None:
    """The clustering of this name, if there is one. Its concepts are named by their URIs."""
    files = ClusteringFiles(session.database)
    if (entry := files.entries().get(name)) is None:
        return None
    lists = files.classes(entry)
    members = lists.flatten().dictionary_encode()
    classes = Rows(lists.offsets.to_numpy(), members.indices.to_numpy())
    stored = Classification(members.dictionary, classes, entry.details["network"])
    if not isinstance(session.record, PublicRecord):
        return stored
    source = (
        Catalogue(session.database).corpora().get(entry.details["info"]["source"].split("/")[0])
    )
    return None if source and source.sent else _public_part(session, stored)


def _public_part(session: Session, stored: Classification) -> Classification | None:
    """Its words, and those of its concepts that are public. A link needs both its ends."""
    is_uri = np.asarray(pc.match_substring(stored.terms, ":"))
    public = ~is_uri | are_concepts(session, stored.terms)
    classes = stored.classes.where(public[stored.classes.values])
    classes = classes.take(np.flatnonzero(classes.lengths > stored.network))
    if not len(classes):
        return None
    kept, numbers = np.unique(classes.values, return_inverse=True)
    renumbered = Rows(classes.offsets, numbers.astype(np.int32))
    return Classification(stored.terms.take(kept), renumbered, stored.network)
