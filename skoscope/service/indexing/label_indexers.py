"""A revision's label indexer for one language: built, or brought up to date from another."""

from typing import TYPE_CHECKING

import numpy as np

from skoscope.loaders.formats.languages import TAGS
from skoscope.service.indexing.languages import has_labels, open_dictionary
from skoscope.service.state.cache import inheritable, inherited
from skoscope.service.state.revision import Revision
from skoscope.service.state.session import Session

if TYPE_CHECKING:
    from skoscope.indexing.label_indexer import LabelIndexer


def label_indexer(session: Session, revision: Revision, language: str) -> "LabelIndexer":
    return _numbered_indexer(session, revision, language)[1]


@inheritable
def _numbered_indexer(
    session: Session, revision: Revision, language: str
) -> tuple[int, "LabelIndexer"]:
    if language != "en":  # whose dictionary is read as quickly as it is packed
        open_dictionary(session, language)
    indexer = _updated(session, revision, language) or _built(session, revision, language)
    return revision.entry.number, indexer


def _worth_keeping(revision: Revision, language: str) -> bool:
    """Labels without a tag are read in any language that a caller makes up."""
    return language in TAGS or language in revision.thesaurus.languages


def _is_recorded(session: Session, revision: Revision) -> bool:
    """A thesaurus that was read from a file may have the name of one in the workspace."""
    recorded = session.record.numbered(revision.name, revision.entry.number)
    return recorded is not None and recorded.token == revision.entry.token


def _updated(session: Session, revision: Revision, language: str) -> "LabelIndexer | None":
    """From an earlier revision's indexer, unless much has changed since."""
    from skoscope.indexing.label_indexer import LabelIndexer

    if (base := revision.tried_on) and has_labels(base, language):
        number, indexer = base.entry.number, label_indexer(session, base, language)
    elif earlier := inherited(_numbered_indexer, session, revision, language):
        number, indexer = earlier
    elif (
        not base
        and _is_recorded(session, revision)
        and (kept := session.disk_cache.last(revision.name, f"labels {language}"))
    ):
        number = kept[0].number
        indexer = LabelIndexer.from_arrays(kept[1], revision.hierarchy, language)
    else:
        return None
    changed = np.flatnonzero(revision.edited > number)
    if number > revision.entry.number or len(changed) > len(revision.edited) // 2:
        return None
    if number == revision.entry.number:
        return indexer
    return indexer.updated(revision.thesaurus, revision.hierarchy, changed.tolist())


def _built(session: Session, revision: Revision, language: str) -> "LabelIndexer":
    from skoscope.indexing.label_indexer import LabelIndexer

    indexer = LabelIndexer.build(revision.thesaurus, revision.hierarchy, language)
    stored = session.lasting and not revision.tried_on and _is_recorded(session, revision)
    if stored and _worth_keeping(revision, language):
        session.disk_cache.replace(revision.entry, f"labels {language}", indexer.arrays())
    return indexer
