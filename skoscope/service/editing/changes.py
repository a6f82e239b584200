"""Trying and saving a change, with the graph, the hierarchy and the indexer following it."""

from collections.abc import Callable, Iterable

from skoscope.model.statements import Change, Statements
from skoscope.service.revision import Revision
from skoscope.service.session import Session
from skoscope.service.succession import Step
from skoscope.storage.history import RevisionEntry


def all_statements(session: Session, revision: Revision) -> Statements:
    return session.statement_index(revision).statements


def statements_about(session: Session, revision: Revision, uris: Iterable[str]) -> Statements:
    """Those with one of the URIs or blank nodes as subject or object."""
    resources = list(uris)
    return session.statement_index(revision).having(resources, resources)


def tried(session: Session, revision: Revision, change: Change) -> Revision:
    """The revision as it would be. Record, caches and Neo4j stay as they are."""
    before, index = revision.entry, session.statement_index(revision)
    entry = RevisionEntry(before.thesaurus, before.number + 1, "trial", "", "", before.prefixes)
    change = index.effective(change)
    after = Step.of(revision, entry, index.changed(change), [change]).after
    after.tried_on = revision
    return after


def saved(
    session: Session,
    thesaurus: str | None,
    make: Callable[[Revision], Change],
    *,
    kind: str = "edit",
    reason: str = "",
    author: str | None = None,
    overwrite: bool = False,
) -> tuple[Revision, Change]:
    """Record what `make` changes in the latest revision, while nobody else may change it.

    Neo4j is written first and committed last, so a refusal there leaves no revision behind.
    With `overwrite`, changes made directly in Neo4j are discarded.
    """
    name = session.entry(thesaurus).thesaurus
    with session.locked(name):
        revision = session.revision(name)
        index, latest = session.statement_index(revision), revision.entry
        if not (change := index.effective(make(revision))):
            return revision, change
        who = author or session.author
        entry = RevisionEntry(name, latest.number + 1, kind, who, reason, latest.prefixes)
        step = Step.of(revision, entry, index.changed(change), [change])
        with session.recording(name), session.following(step, overwrite):
            session.record.append(entry, change)
        return step.after, change
