"""Saving, listing and taking back cataloguers' decisions."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from skoscope.errors import ConflictError, InputError, NotFoundError
from skoscope.model.corrections import Correction, Decisions, Named
from skoscope.model.messages import with_options
from skoscope.model.results import Result
from skoscope.model.thesaurus import Concept
from skoscope.model.wording import counted
from skoscope.service.corpora.document_texts import rows_of
from skoscope.service.corrections.ledger import Ledger, reading, version_of, writing
from skoscope.service.state.concept_names import spelt
from skoscope.service.state.session import Session
from skoscope.storage.corrections import Entry
from skoscope.storage.history import now

_Verdicts = dict[str, str]
"""For each concept's URI, one of the `_KINDS`."""

_KINDS = "accepted", "added", "rejected"


@dataclass(frozen=True)
class CorrectionsRestored(Result):
    documents: int
    """Those whose corrections count."""
    warnings: tuple[str, ...]


def correct(
    session: Session,
    corpus: str,
    document_id: str,
    *,
    accept: Named = (),
    reject: Named = (),
    add: Named = (),
    based_on: str | None = None,
    author: str | None = None,
    thesaurus: str | None = None,
) -> Correction:
    """Save decisions about a document's concepts. The thesaurus's models learn from them at once.

    They join the earlier decisions, but may not reverse those of somebody else. With `based_on`,
    the `version` that you saw, they replace all earlier ones, unless anything has changed since.
    The corrected documents form the set `CORPUS/corrected`. Manual subjects stay as they are.
    """
    decisions = Decisions(document_id, accept, reject, add, based_on)
    return correct_many(session, corpus, [decisions], author=author, thesaurus=thesaurus)[0]


def correct_many(
    session: Session,
    corpus: str,
    decisions: Iterable[Decisions],
    *,
    author: str | None = None,
    thesaurus: str | None = None,
) -> list[Correction]:
    """`correct` for many documents: all, or none if one is refused."""
    wanted, by = list(decisions), spelt(author or session.author)

    def save(ledger: Ledger) -> list[Correction]:
        ids = [spelt(str(each.document_id)) for each in wanted]
        places, number, time = ledger.located(ids), ledger.log.last_id(), now()
        new, rows, histories = list[Entry](), dict[int, Entry](), dict[str, list[Entry]]()
        for each, document, (row, digest) in zip(wanted, ids, places, strict=True):
            history = histories.get(document) or ledger.history(document)
            verdicts = _decided(ledger, each, history, digest, by)
            previous = history[0].id if history and history[0].stands else None
            accepted, added, rejected = (
                tuple(uri for uri in verdicts if verdicts[uri] == kind) for kind in _KINDS
            )
            place = ledger.corpus.name, ledger.revision.name, document, digest
            number += 1
            entry = Entry(number, *place, "saved", previous, accepted, added, rejected, by, time)
            new.append(entry)
            rows[row], histories[document] = entry, [entry, *history]
        ledger.save(new, rows)
        return ledger.described(new, {entry.id for entry in rows.values()})

    if not wanted:
        raise InputError("Give the decisions about at least one document.")
    return writing(session, corpus, thesaurus, save)


def undo_correction(
    session: Session,
    corpus: str,
    document_id: str,
    *,
    based_on: str | None = None,
    author: str | None = None,
    thesaurus: str | None = None,
) -> Correction:
    """Take back what was last saved for a document. The decisions before it count again.

    Somebody else's correction is taken back only with its `version` as `based_on`.
    """
    document, by = spelt(str(document_id)), spelt(author or session.author)

    def undo(ledger: Ledger) -> Correction:
        [(row, digest)], history = ledger.located([document]), ledger.history(document)
        if not (history and history[0].stands):
            raise NotFoundError(f'The document "{document}" has no correction to take back.')
        latest = history[0]
        if based_on is not None:
            _require_seen(document, latest, digest, based_on)
        elif (owner := _saver(latest, history)) != by:
            raise _not_yours(f'"{document}" was last corrected by {owner}.', latest, digest)
        if earlier := next((each for each in history if each.id == latest.previous), None):
            entry = earlier._replace(action="restored")
        else:
            entry = latest._replace(action="withdrawn", text_digest=digest)
            entry = entry._replace(accepted=(), added=(), rejected=())
        entry = entry._replace(id=ledger.log.last_id() + 1, author=by, time=now())
        counts = entry.stands and entry.text_digest == digest
        ledger.save([entry], {row: entry if counts else None})
        return ledger.described([entry], {entry.id} if counts else set())[0]

    return writing(session, corpus, thesaurus, undo)


def corrections(
    session: Session,
    corpus: str,
    document_id: str | None = None,
    *,
    history: bool = False,
    language: str | None = None,
    thesaurus: str | None = None,
) -> list[Correction]:
    """Each corrected document's decisions, the newest first. With `history`, all ever saved."""

    def read(ledger: Ledger) -> list[Correction]:
        if document_id is not None:
            if not (entries := ledger.history(document := spelt(str(document_id)))):
                ledger.located([document])
            entries = entries if history else [each for each in entries[:1] if each.stands]
        elif history:
            entries = ledger.history()
        else:
            entries = ledger.log.standing(corpus, ledger.revision.name)
        return ledger.described(entries, ledger.in_use(), language)

    return reading(session, corpus, thesaurus, read)


def restore_corrections(
    session: Session, corpus: str, *, thesaurus: str | None = None
) -> CorrectionsRestored:
    """Make the corrected set again, after it or its documents were removed and added again.

    A correction counts again if the corpus has a document with the same id and the same text.
    """

    def restore(ledger: Ledger) -> CorrectionsRestored:
        if not (entries := ledger.log.standing(corpus, ledger.revision.name)):
            raise NotFoundError(f'"{corpus}" has no corrections for "{ledger.revision.name}".')
        found = rows_of(session, ledger.corpus, [entry.document for entry in entries]).tolist()
        present = [entry for entry, row in zip(entries, found, strict=True) if row >= 0]
        places = zip(present, ledger.located([entry.document for entry in present]), strict=True)
        rows = {row: entry for entry, (row, digest) in places if entry.text_digest == digest}
        ledger.save([], rows, afresh=True)
        left = len(entries) - len(rows)
        warning = f"Left out {counted(left, 'correction')} whose text is not in the corpus."
        return CorrectionsRestored(len(rows), (warning,) if left else ())

    return writing(session, corpus, thesaurus, restore)


def _decided(
    ledger: Ledger, decisions: Decisions, history: Sequence[Entry], digest: str, author: str
) -> _Verdicts:
    """All that holds for the document after these decisions."""
    document, latest = str(decisions.document_id), history[0] if history else None
    held = {uri: kind for kind in _KINDS for uri in getattr(latest, kind, ())}
    given = _given(ledger, decisions, held)
    if decisions.based_on is not None:
        _require_seen(document, latest, digest, decisions.based_on)
        return given
    if not given:
        raise InputError(
            f'Nothing is decided about "{document}". '
            + with_options("Name a concept with {accept}, {reject} or {add}.")
        )
    if not latest or latest.text_digest != digest:
        return given
    subjects = ledger.concepts(latest.subjects, None)
    held = {subjects[u].uri if u in subjects else u: held[u] for u in (*latest.rejected, *subjects)}
    for uri, kind in given.items():
        reverses = uri in held and (held[uri] == "rejected") != (kind == "rejected")
        if reverses and (owner := _decider(uri, history)) != author:
            label = ledger.concepts([uri], None)[uri].label
            cause = f'"{label}" was {held[uri]} for "{document}" by {owner}.'
            raise _not_yours(cause, latest, digest)
    return held | given


def _given(ledger: Ledger, decisions: Decisions, held: _Verdicts) -> _Verdicts:
    """A concept that was decided on may be named again, even if the thesaurus has lost it."""
    revision, verdicts = ledger.revision, _Verdicts()
    named = decisions.accept, decisions.add, decisions.reject
    for kind, names in zip(_KINDS, named, strict=True):
        for name in map(spelt, [names] if isinstance(names, str | Concept) else names):
            uri = name if name in held else revision.concept(revision.names.find(name)).uri
            if (verdicts.setdefault(uri, kind) == "rejected") != (kind == "rejected"):
                raise InputError(
                    f'"{name}" is both a subject of "{decisions.document_id}" and rejected. '
                    "Choose one."
                )
    return verdicts


def _decider(uri: str, history: Sequence[Entry]) -> str:
    """Who first gave the concept the verdict that it has had ever since."""

    def verdict(entry: Entry) -> tuple[bool, bool]:
        return uri in entry.subjects, uri in entry.rejected

    first = history[0]
    for entry in history:
        if verdict(entry) != verdict(first):
            break
        first = entry
    return _saver(first, history)


def _saver(entry: Entry, history: Sequence[Entry]) -> str:
    """Decisions that an undo has restored remain those of whoever saved them."""
    same = (each for each in history if each.id <= entry.id and each.previous == entry.previous)
    return next((each.author for each in same if each.action == "saved"), entry.author)


def _require_seen(document: str, latest: Entry | None, digest: str, seen: str) -> None:
    if seen == (version := version_of(latest, digest)):
        return
    if latest and seen.partition("-")[0] != version.partition("-")[0]:
        cause = f'{latest.author} has corrected "{document}" meanwhile'
    else:
        cause = f'The text of "{document}" has changed meanwhile'
    raise ConflictError(f"{cause}, so nothing was saved. Look at the document again.")


def _not_yours(cause: str, latest: Entry, digest: str) -> ConflictError:
    return ConflictError(
        f"{cause} Nothing was saved. "
        + with_options("To replace all the document's decisions, give {based_on} ")
        + f"{version_of(latest, digest)}."
    )
