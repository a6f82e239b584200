"""Saving edits as a revision, and starting a thesaurus."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import pyarrow.compute as pc

from skoscope.errors import ConflictError, InputError, NotFoundError
from skoscope.loaders.edit_files import read_edit_file
from skoscope.loaders.skos.interpreting import interpret
from skoscope.model.arguments import valid_name
from skoscope.model.edits import Edit
from skoscope.model.results import Result
from skoscope.model.statements import Change, Statement, rows_in, statements_of
from skoscope.model.thesaurus import Concept
from skoscope.model.vocabulary import SKOS
from skoscope.model.wording import listed
from skoscope.service.edits.concepts import orphaned_subjects
from skoscope.service.edits.conventions import MODIFIED, TYPE
from skoscope.service.edits.draft import Draft, ends
from skoscope.service.edits.labels import literal, valid_tag, wording
from skoscope.service.edits.new_uris import slug, valid_uri
from skoscope.service.edits.plan import carry_out
from skoscope.service.edits.transitive_links import transitive_predicates
from skoscope.service.state.revision import Revision
from skoscope.service.state.revision_store import Commit
from skoscope.service.state.session import Location, Session

_LOOK_AGAIN = "Look at it with history, and edit again on the latest revision."
_CAUSES = 3


class OvertakenError(ConflictError):
    """`revisions` are those that changed what the edits are about, the newest first."""

    revisions: tuple[int, ...] = ()


@dataclass(frozen=True)
class Edited(Result):
    thesaurus: str
    revision: int
    """The new one, or the latest if the edits changed nothing."""
    reason: str
    added: int
    """Statements, as is `removed`."""
    removed: int
    created: tuple[Concept, ...]
    warnings: tuple[str, ...] = ()


def edit(
    session: Session,
    *edits: Edit,
    reason: str = "",
    author: str | None = None,
    based_on: int | None = None,
    thesaurus: str | None = None,
) -> Edited:
    """Make the edits as one revision, or not at all.

    With `based_on`, they are refused if a concept that they are about has changed since then.
    """
    if not edits:
        raise InputError("Give at least one edit.")
    name = session.entry(thesaurus, based_on).thesaurus
    created: list[Concept] = []
    orphaned: list[str] = []

    def prepare() -> Commit:
        revision = session.revision(name)
        draft = Draft(session, revision)
        if based_on is None or based_on == revision.entry.number:
            carry_out(draft, edits)
        else:
            _carry_over(draft, edits, based_on)
        created[:] = [Concept(*new) for new in draft.created.items() if new[0] not in draft.gone]
        created.extend(
            Concept(uri, label)
            for uri, (_, label) in draft.new_containers.items()
            if uri not in draft.erased
        )
        orphaned[:] = orphaned_subjects(draft)
        return Commit(draft.change(), reason=reason, author=author)

    reason = reason or _described(session, session.revision(name), edits)
    revision, change = session.commit(name, prepare)
    warnings = orphaned if change else ["The thesaurus is like that already, so nothing was saved."]
    sizes = len(change.added), len(change.removed)
    return Edited(name, revision.entry.number, reason, *sizes, tuple(created), tuple(warnings))


def _described(session: Session, revision: Revision, edits: Sequence[Edit]) -> str:
    """A concept that is named by its URI gets its label, since people read the history."""

    def called(name: str) -> str:
        node = pc.index(revision.thesaurus.uris, name).as_py() if "://" in name else -1
        if node >= 0:
            return revision.concept(node).label
        label = Draft(session, revision).called(name) if "://" in name else ""
        return label[1:-1] if label.startswith('"') else name

    return listed([one.describe(called) for one in edits if isinstance(one, Edit)], most=3)


def _carry_over(draft: Draft, edits: Sequence[Edit], based_on: int) -> None:
    """A conflict is the better reason for a refusal, since it may be the cause of any other."""
    try:
        carry_out(draft, edits)
    except NotFoundError as error:
        overtaken = OvertakenError(
            str(error) + f" The thesaurus has changed since revision {based_on}. {_LOOK_AGAIN}"
        )
        overtaken.revisions = _clashes(draft, based_on)[1]
        raise overtaken from None
    except InputError:
        _require_unchanged(draft, based_on)
        raise
    _require_unchanged(draft, based_on)


def _require_unchanged(draft: Draft, based_on: int) -> None:
    uris, revisions = _clashes(draft, based_on)
    if uris:
        latest = Draft(draft.session, draft.revision)
        names = listed([latest.called(uri) for uri in sorted(uris)[:5]])
        error = OvertakenError(f"{names} changed after revision {based_on}. {_LOOK_AGAIN}")
        error.revisions = revisions
        raise error


def _clashes(draft: Draft, based_on: int) -> tuple[set[str], tuple[int, ...]]:
    """Of what the edits are about, what has changed, and the latest revisions that did it.

    A new child is no change to its parent, unless the edits retire that parent.
    """
    since = draft.session.record.since(draft.revision.name, based_on)
    derived = {MODIFIED, *transitive_predicates(draft.conventions)}
    statements = [s for s in rows_in(since.added) + rows_in(since.removed) if s[1] not in derived]
    downward = {
        *draft.conventions.families["narrower"],
        *draft.conventions.families["hasTopConcept"],
    }
    edited = draft.edited | draft.containers
    clashing = {
        s: about
        for s in statements
        if (
            about := edited
            & {s[2] if s[1] in downward else s[0], *draft.gone.intersection(ends(s))}
        )
    }
    if not clashing:
        return set(), ()
    uris = set[str]().union(*clashing.values())
    return uris, tuple(islice(_stating(draft, based_on, uris, set(clashing)), _CAUSES))


def _stating(
    draft: Draft, based_on: int, uris: set[str], statements: set[Statement]
) -> Iterator[int]:
    """The later revisions that added or removed one of the statements, which are about the URIs."""
    session, name = draft.session, draft.revision.name
    for number in session.record.mentioning(name, uris):
        if number > based_on:
            change = session.record.change(session.entry(name, number))
            if not statements.isdisjoint(rows_in(change.added) + rows_in(change.removed)):
                yield number


def read_edits(file: Location) -> list[Edit]:
    """The edits in a JSON or JSON Lines file."""
    return read_edit_file(Path(file))


def start(
    session: Session,
    name: str,
    label: str,
    *,
    language: str = "en",
    namespace: str | None = None,
    author: str | None = None,
) -> Edited:
    """Start a thesaurus with its first concept. Its URIs are the namespace and c1, c2 and so on."""
    name, label, tag = valid_name(name), wording(label), valid_tag(language)
    scheme = valid_uri(namespace or f"https://example.org/{slug(name)}/")
    scheme += "" if scheme.endswith(("/", "#", ":")) else "/"
    concept = scheme + "c1"
    rows = [
        (scheme, TYPE, SKOS + "ConceptScheme", "", ""),
        literal(scheme, SKOS + "prefLabel", name, tag),
        (scheme, SKOS + "hasTopConcept", concept, "", ""),
        (concept, TYPE, SKOS + "Concept", "", ""),
        literal(concept, SKOS + "prefLabel", label, tag),
        (concept, SKOS + "inScheme", scheme, "", ""),
        (concept, SKOS + "topConceptOf", scheme, "", ""),
    ]
    statements, reason = statements_of(rows), f'Start with "{label}"'

    def prepare() -> Commit:
        if session.record.latest(name):
            raise ConflictError(f'There is a thesaurus "{name}" already. Choose another name.')
        change, whole = Change(statements, statements[:0]), interpret(statements, name)[0]
        return Commit(change, reason=reason, author=author, whole=whole, prefixes={"skos": SKOS})

    session.commit(name, prepare)
    return Edited(name, 1, reason, len(rows), 0, (Concept(concept, label),))
