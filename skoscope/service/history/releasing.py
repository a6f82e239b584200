"""Naming revisions as releases."""

import re

from skoscope.errors import InputError
from skoscope.service.revision import Revision
from skoscope.service.session import Session
from skoscope.storage.history import Release

_NAME = re.compile(r"(?!\d+$)[^\s@/]([^@/]{0,98}[^\s@/])?")


def release(
    session: Session,
    name: str,
    *,
    revision: int | None = None,
    author: str | None = None,
    thesaurus: str | None = None,
) -> Release:
    """Name a revision, by default the latest. The name then serves wherever its number does."""
    if not _NAME.fullmatch(name) or not name.isprintable():
        raise InputError(
            f"{name!r} cannot name a release. Choose up to 100 characters, such as v2 or 2.0: "
            'no "@" or "/", and not digits alone, which stand for a revision.'
        )
    with session.locked(session.entry(thesaurus).thesaurus):
        entry = session.entry(thesaurus, revision)
        named = Release(entry.thesaurus, name, entry.number, author or session.author)
        session.record.add_release(named)
    return named


def releases(session: Session, *, thesaurus: str | None = None) -> list[Release]:
    """The releases, that of the highest revision first."""
    return session.record.release_entries(session.entry(thesaurus).thesaurus)


def public_revision(session: Session, thesaurus: str | None = None) -> Revision:
    """What anonymous readers see: the latest release, or without any the latest revision."""
    found = releases(session, thesaurus=thesaurus)
    return session.revision(thesaurus, found[0].revision if found else None)
