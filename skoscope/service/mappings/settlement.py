"""Keeping, removing or redirecting the mappings that need another look."""

from dataclasses import dataclass
from functools import partial

from skoscope.errors import InputError, NotFoundError
from skoscope.model.edits import AddMapping
from skoscope.model.results import Result
from skoscope.model.thesaurus import Concept
from skoscope.model.wording import counted, listed
from skoscope.service.edits.draft import Draft
from skoscope.service.edits.labels import literal
from skoscope.service.edits.plan import carry_out
from skoscope.service.edits.relations import mappings
from skoscope.service.mappings.release_check import CONFIRMED, ChangedMapping, check_mappings
from skoscope.service.state.revision_store import Commit
from skoscope.service.state.session import Session

_REASONS = {
    "keep": "Keep {} after another look",
    "remove": "Remove {} after another look",
    "replace": "Move {} to the concepts that replace deprecated ones",
}


@dataclass(frozen=True)
class MappingsSettled(Result):
    mappings: int
    revisions: dict[str, int]
    """The new one of each thesaurus that states some of them."""


def settle_mappings(
    session: Session,
    action: str,
    concept: str | None = None,
    target: str | None = None,
    *,
    author: str | None = None,
    thesaurus: str | None = None,
) -> MappingsSettled:
    """Decide on what `check_mappings` lists: all of it, or the mappings of one concept or pair.

    "keep" lists them no more until the next change. "remove" removes them. "replace" moves those
    of a deprecated concept to its replacement, where it has exactly one.
    """
    if action not in _REASONS:
        raise InputError(f'"{action}" is no decision. Choose {listed([*_REASONS], last="or")}.')
    chosen = [
        each
        for each in check_mappings(session, thesaurus=thesaurus)
        if all(_is_named(each, name) for name in (concept, target) if name is not None)
        and (action != "replace" or _successor(each))
    ]
    if not chosen:
        which = f' of "{concept}"' if concept else ""
        how = "has a concept with one replacement" if action == "replace" else "needs another look"
        raise NotFoundError(f"No mapping{which} {how}. List them with: mappings check")

    def prepare(name: str) -> Commit:
        own = [each for each in chosen if each.thesaurus == name]
        draft = Draft(session, session.revision(name))
        draft.read(uri for each in own for uri in (each.first.uri, each.second.uri))
        for each in own:
            _settle(draft, each, action == "keep")
        if action == "replace":
            carry_out(draft, [edit for each in own if (edit := _successor(each))])
        reason = _REASONS[action].format(counted(len(own), "mapping"))
        return Commit(draft.change(), reason=reason, author=author)

    holders = sorted({each.thesaurus for each in chosen})
    made = {name: session.commit(name, partial(prepare, name)).revision for name in holders}
    return MappingsSettled(len(chosen), {name: r.entry.number for name, r in made.items()})


def _is_named(mapping: ChangedMapping, name: str) -> bool:
    return any(name in (each.uri, each.label) for each in (mapping.first, mapping.second))


def _settle(draft: Draft, mapping: ChangedMapping, keep: bool) -> None:
    """By statements, since no edit takes a concept that is deprecated or gone."""
    first, second = mapping.first.uri, mapping.second.uri
    draft.remove(*(s for s in draft.said(first, CONFIRMED) if s[2].partition(" ")[2] == second))
    if keep:
        draft.add(literal(first, CONFIRMED, f"{draft.revision.entry.number + 1} {second}", ""))
    else:
        draft.remove(*mappings(draft, first, mapping.relation).get(second, ()))


def _successor(mapping: ChangedMapping) -> AddMapping | None:
    ends: dict[str, tuple[Concept, ...]] = {"first": (mapping.first,), "second": (mapping.second,)}
    ended = [each for each in mapping.changes if each.kind in ("gone", "deprecated", "replaced")]
    ends |= {each.side: each.replacements for each in ended}
    if ended and all(len(concepts) == 1 for concepts in ends.values()):
        return AddMapping(ends["first"][0].uri, ends["second"][0].uri, mapping.relation)
    return None
