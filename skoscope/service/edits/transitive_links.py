"""Keeping stated `broaderTransitive` and `narrowerTransitive` links true after a change."""

from collections.abc import Callable, Iterable
from functools import cache

from skoscope.model.statements import Statement
from skoscope.service.edits.conventions import Conventions
from skoscope.service.edits.draft import Draft


def transitive_predicates(conventions: Conventions) -> set[str]:
    return {*conventions.families["broaderTransitive"], *conventions.families["narrowerTransitive"]}


def lower_ends(conventions: Conventions, statements: Iterable[Statement]) -> set[str]:
    """The narrower concept of each hierarchical link among the statements."""
    upward = {*conventions.families["broader"], *conventions.families["broaderTransitive"]}
    downward = {*conventions.families["narrower"], *conventions.families["narrowerTransitive"]}
    links = [statement for statement in statements if not statement[3]]
    return {s[0] for s in links if s[1] in upward} | {s[2] for s in links if s[1] in downward}


def follow_hierarchy(after: Draft) -> None:
    """Remove the links that have lost their path, and add new ones where the file states them.

    A link that the file states with no path behind it is the publisher's claim, and stays.
    """
    conventions, transitive = after.conventions, transitive_predicates(after.conventions)
    changed = after.added | after.removed
    if not any(conventions.uses[p] for p in transitive) and not any(
        s[1] in transitive for s in changed
    ):
        return
    before = Draft(after.session, after.revision)
    concepts = _with_descendants(after, lower_ends(conventions, changed))
    before.read(concepts)
    was_above, is_above = _ancestry(before), _ancestry(after)
    is_current = cache(after.is_current)
    untrue: list[Statement] = []
    missing: list[Statement] = []
    for concept in concepts:
        old, new = was_above(concept), is_above(concept)
        for upper, statements in after.links(concept, "broaderTransitive").items():
            if upper not in new:
                untrue += [s for s in statements if upper in old or s in after.added]
        for upper, statements in before.links(concept, "broaderTransitive").items():
            if upper in new:
                missing += statements
        for upper in filter(is_current, new - old):
            missing += conventions.transitive_links(concept, upper)
    after.remove(*untrue)
    after.add(*missing)


def _with_descendants(draft: Draft, concepts: set[str]) -> set[str]:
    found, level = set(concepts), concepts
    while level:
        draft.read(level)
        level = {c for parent in level for c in draft.links(parent, "broader", backward=True)}
        level -= found
        found |= level
    return found


def _ancestry(draft: Draft) -> Callable[[str], set[str]]:
    """By the statements alone, so also through resources that are no current concepts."""

    @cache
    def parents(concept: str) -> list[str]:
        return list(draft.links(concept, "broader"))

    def ancestors(concept: str) -> set[str]:
        found, level = set[str](), {concept}
        while level := {parent for child in level for parent in parents(child)} - found:
            found |= level
        return found

    return ancestors
