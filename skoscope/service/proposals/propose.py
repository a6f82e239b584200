"""Putting proposals into the queue, and commenting on them."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import orjson

from skoscope.errors import ConflictError, ForbiddenError, InputError
from skoscope.model.edits import ConfirmTranslation, Edit
from skoscope.model.proposals import ChangeProposal, ProposalState, Queued, Suggestion
from skoscope.model.wording import listed
from skoscope.service.edits.labels import valid_tag
from skoscope.service.proposals.queue import find_proposal, presented
from skoscope.service.proposals.trial import REFUSALS, Trial, content_of, key_of, try_edits
from skoscope.service.state.session import Session
from skoscope.storage.proposals import Content, Proposals, Submission

_MAX_EVIDENCE, _MAX_DEPTH = 100_000, 20


def propose(
    session: Session,
    *edits: Edit,
    reason: str = "",
    evidence: Mapping[str, Any] | None = None,
    author: str | None = None,
    based_on: int | None = None,
    languages: Sequence[str] = (),
    thesaurus: str | None = None,
) -> ChangeProposal:
    """Queue the edits as one proposal. The thesaurus stays as it is until a reviewer accepts it.

    `evidence` is any JSON object. With `languages`, only texts in those may be proposed.
    """
    require_languages(edits, languages)
    latest = session.revision(thesaurus)
    seen = (latest.entry if based_on is None else session.entry(latest.name, based_on)).number
    content = content_of(try_edits(session, latest, edits, seen), edits, seen)
    suggestion = Suggestion(edits, reason, evidence or {})
    new = _submission(content, suggestion, author or session.author, "person")
    [(id, state)] = Proposals(session.database).add(latest.entry, [new])
    if state == ProposalState.OPEN:
        raise ConflictError(f"The same is waiting as proposal {id}. Add a comment to that.")
    if state:
        raise ConflictError(
            f"The same was rejected as proposal {id}. Comment on that, or ask an editor to "
            "reopen it."
        )
    return presented(session, [find_proposal(session, id, None)])[0]


def propose_many(
    session: Session,
    suggestions: Iterable[Suggestion],
    *,
    source: str,
    author: str | None = None,
    based_on: int | None = None,
    tried: bool = False,
    languages: Sequence[str] = (),
    thesaurus: str | None = None,
) -> Queued:
    """Queue each suggestion as a proposal, unless the same is open or was rejected.

    With `tried`, the caller has found the edits valid and names their concepts by URI.
    """
    latest = session.revision(thesaurus)
    seen = (latest.entry if based_on is None else session.entry(latest.name, based_on)).number
    untouched, new, warnings = Trial(session, latest), [], []
    for number, each in enumerate(suggestions, 1):
        require_languages(each.edits, languages)
        try:
            trial = untouched if tried else try_edits(session, latest, each.edits, seen)
        except REFUSALS as error:
            warnings.append(f"Suggestion {number} was not queued. " + str(error))
        else:
            content = content_of(trial, each.edits, seen, each.evidence if tried else None)
            new.append(_submission(content, each, author or session.author, source))
    results = Proposals(session.database).add(latest.entry, new)
    states = [state for _, state in results]
    return Queued(
        ids=tuple(id for id, state in results if not state),
        waiting=states.count(ProposalState.OPEN),
        dismissed=states.count(ProposalState.REJECTED),
        warnings=tuple(warnings),
    )


def comment_on_proposal(
    session: Session, id: int, text: str, *, author: str | None = None, thesaurus: str | None = None
) -> ChangeProposal:
    """Add a comment to a proposal in any state."""
    entry = find_proposal(session, id, thesaurus)
    if not text.strip():
        raise InputError("The comment is empty. Write one.")
    Proposals(session.database).comment(entry, storable(author or session.author), storable(text))
    return presented(session, [entry])[0]


def storable(text: str) -> str:
    if re.search("[\ud800-\udfff]", text):
        raise InputError(f"{text[:80]!r} is not valid Unicode. Write it again in UTF-8.")
    return text.strip()


def _submission(content: Content, suggestion: Suggestion, author: str, source: str) -> Submission:
    return Submission(
        **vars(content),
        key=suggestion.key or key_of(content.edits),
        author=storable(author),
        source=source,
        reason=storable(suggestion.reason),
        evidence=_checked(suggestion.evidence),
    )


def _checked(evidence: Mapping[str, Any]) -> dict[str, Any]:
    """The service must be able to send it back, or one proposal would spoil the whole list."""
    try:
        text = orjson.dumps(dict(evidence), option=orjson.OPT_SERIALIZE_NUMPY)
    except (TypeError, ValueError) as error:
        raise InputError(f"The evidence must be a JSON object: {error}.") from None
    if len(text) > _MAX_EVIDENCE:
        raise InputError(f"The evidence has more than {_MAX_EVIDENCE:,} bytes. Shorten it.")
    if _depth(plain := dict(orjson.loads(text))) > _MAX_DEPTH:
        raise InputError(f"The evidence has more than {_MAX_DEPTH} levels. Make it flatter.")
    return plain


def _depth(value: object) -> int:
    inside = [*value.values()] if isinstance(value, dict) else value
    return 1 + max(map(_depth, inside), default=0) if isinstance(inside, list) else 0


def require_languages(edits: Sequence[Edit], languages: Sequence[str]) -> None:
    """A language covers its regions, as de does de-AT."""
    allowed = tuple(f"{valid_tag(language)}-" for language in languages)
    for edit in edits if allowed else ():
        tag = valid_tag(getattr(edit, "language", None) or "")
        is_text = hasattr(edit, "text") and not hasattr(edit, "field")  # which may be a licence
        is_text |= isinstance(edit, ConfirmTranslation)
        if not (is_text and f"{tag}-".startswith(allowed)):
            raise ForbiddenError(
                f"You may propose only labels, notes and other texts in "
                f"{listed(languages, 20, 'or')}. Name the language in each edit."
            )
