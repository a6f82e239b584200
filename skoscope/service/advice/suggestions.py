"""Advice as suggestions for the queue of proposals."""

from skoscope.model.advice import Kind, Outcome, Proposal
from skoscope.model.proposals import Suggestion
from skoscope.model.records import plain


def advice_key(kind: Kind, concept: str, wording: str | None) -> str:
    """The same where another corpus spells it otherwise, or gives a new concept another parent."""
    return " ".join([kind, "" if kind == Kind.CONCEPT else concept, (wording or "").casefold()])


def suggestion_of(
    proposal: Proposal, corpus: str, language: str, held_out: Outcome | None
) -> Suggestion:
    evidence = {
        "kind": proposal.kind.value,
        "section": proposal.section.value,
        "corpus": corpus,
        "language": language,
        "wording": proposal.wording,
        "documents": proposal.documents,
        "effect": plain(proposal.effect),
        "held_out": plain(held_out),
        "passages": plain(proposal.passages),
        "parents": plain(proposal.parents),
    }
    uri = proposal.concept.uri if proposal.concept else ""
    key = advice_key(proposal.kind, uri, proposal.wording)
    return Suggestion(proposal.edits, proposal.reason, evidence, key)
