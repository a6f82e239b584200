"""Naming revisions as releases, and what is public."""

import re
from dataclasses import dataclass

from skoscope.errors import InputError, NotFoundError
from skoscope.model.results import Result
from skoscope.service.history.release_notes import Files, release_notes, writable_notes
from skoscope.service.state.revision import Revision
from skoscope.service.state.session import Session
from skoscope.storage.history import Release, RevisionEntry
from skoscope.storage.public_record import PublicRecord

_NAME = re.compile(r"(?!\d+$)[^\s@/]([^@/]{0,98}[^\s@/])?")


@dataclass(frozen=True)
class Publication(Result):
    thesaurus: str
    revision: int | None
    """That of the release, or else the one that loaded the file. None if nothing is public."""
    release: str | None
    drafts: bool
    """Whether the thesaurus has changes that are not public."""


def release(
    session: Session,
    name: str,
    *,
    revision: int | None = None,
    author: str | None = None,
    notes: Files = (),
    thesaurus: str | None = None,
) -> Release:
    """Name a revision, by default the latest. The name then serves wherever its number does.

    `notes` is one or more .md or .html files, to which its release notes are written.
    """
    if not _NAME.fullmatch(name) or not name.isprintable():
        raise InputError(
            f"{name!r} cannot name a release. Choose up to 100 characters, such as v2 or 2.0: "
            'no "@" or "/", and not digits alone, which stand for a revision.'
        )
    files = writable_notes(notes)
    entry = session.entry(thesaurus, revision)
    named = Release(entry.thesaurus, name, entry.number, author or session.author)
    session.record.add_release(entry, named)
    if files:
        release_notes(session, name, out=notes, thesaurus=entry.thesaurus)
    return named


def releases(session: Session, *, thesaurus: str | None = None) -> list[Release]:
    """The releases, that of the highest revision first."""
    return session.record.release_entries(session.entry(thesaurus).thesaurus)


def public_revision(session: Session, thesaurus: str | None = None) -> Revision:
    """What anonymous readers see: the latest release, or else the file as it was loaded."""
    name = session.entry(thesaurus).thesaurus
    if not (entry := _public_entry(session, name)):
        raise NotFoundError(f'Nothing of "{name}" is public. To publish it, name a release.')
    latest = session.revision(name) if session.entry(name) == entry else None
    return latest if latest and latest.entry == entry else session.store.at(entry)


def publication(session: Session, *, thesaurus: str | None = None) -> Publication:
    """Which state of a thesaurus anonymous readers see, where the service lets them in."""
    latest = session.entry(thesaurus)
    entry = _public_entry(session, latest.thesaurus)
    newest = next(iter(session.record.releases(latest.thesaurus)), None)
    return Publication(latest.thesaurus, entry.number if entry else None, newest, entry != latest)


def _public_entry(session: Session, name: str) -> RevisionEntry | None:
    return PublicRecord(session.database, session.record).latest(name)
