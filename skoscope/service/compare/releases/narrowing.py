"""The concepts that stay, but may cover less than they did."""

from collections import defaultdict
from collections.abc import Iterator

import pyarrow.compute as pc

from skoscope.loaders.lookup import strings
from skoscope.model.release_changes import Changed, Changes, Doubt, Narrowed, Relabelled, Wording
from skoscope.model.splicing import GONE
from skoscope.model.texts import folded_list
from skoscope.model.thesaurus import column, rows_of
from skoscope.service.thesauri.releases.release_pair import Releases


def narrowed_concepts(releases: Releases, changes: Changes) -> dict[int, Narrowed]:
    """By their numbers in the first release."""
    after = releases.after
    numbers = {uri: concept for concept, uri in enumerate(after.uris)}
    rescoped = {
        numbers[row.uri] for row in changes.notes if _rescoped(releases, numbers[row.uri], row)
    }
    children = defaultdict[int, set[int]](set)
    for parent, child in _new_links(releases):
        children[parent].add(child)
    terms, takers = _lost_terms(releases, {numbers[row.uri]: row for row in changes.relabelled})
    found = {}
    for concept in after.by_label({*rescoped, *children, *terms}):
        doubts: dict[Doubt, bool] = {
            "scope note": concept in rescoped,
            "narrower concepts": concept in children,
            "entry terms": concept in terms,
        }
        found[int(releases.earlier[concept])] = Narrowed(
            *after.named(concept),
            reasons=tuple(doubt for doubt, applies in doubts.items() if applies),
            lost_terms=tuple(terms.get(concept, ())),
            consider=after.concepts(children.get(concept, set()) | takers.get(concept, set())),
            notations=after.notations(concept),
        )
    return found


def _rescoped(releases: Releases, concept: int, row: Changed) -> bool:
    """A scope note that is only translated into a further language is the same rule."""
    lost, gained = (
        {note.language for note in side if note.kind == "scopeNote"}
        for side in (row.before, row.after)
    )
    if lost or not gained:
        return bool(lost)
    notes = rows_of(releases.before.thesaurus.notes, releases.earlier[concept]).to_pylist()
    had = {note["language"] for note in notes if note["kind"] == "scopeNote"}
    return not had or bool(had & gained)


def _new_links(releases: Releases) -> Iterator[tuple[int, int]]:
    """Each concept of both releases, with a child that was nowhere below it before."""
    earlier, subsumers = releases.earlier, releases.before.revision.hierarchy.subsumers
    for child in [*(earlier == GONE).nonzero()[0].tolist(), *releases.later[releases.moved]]:
        above = () if earlier[child] == GONE else subsumers[earlier[child]]
        for parent in releases.after.parents[child].tolist():
            if earlier[parent] != GONE and earlier[parent] not in above:
                yield parent, int(child)


def _lost_terms(
    releases: Releases, relabelled: dict[int, Relabelled]
) -> tuple[dict[int, list[Wording]], dict[int, set[int]]]:
    """The labels that lead to a concept in no form any more, and the concepts that have them.

    A preferred label that was reworded is no loss, unless another concept has it.
    """
    revision = releases.after.revision
    texts = [label.text for row in relabelled.values() for label in row.before]
    forms = dict(zip(texts, folded_list(texts), strict=True))
    folded = revision.names.folded_labels
    kept = pc.is_in(folded, strings(forms.values()))
    labels = revision.thesaurus.labels.filter(kept)
    holders = defaultdict[str, set[int]](set)
    for text, holder in zip(
        folded.filter(kept).to_pylist(), column(labels, "concept").tolist(), strict=True
    ):
        holders[text].add(holder)
    terms, takers = defaultdict[int, list[Wording]](list), defaultdict[int, set[int]](set)
    for concept, row in relabelled.items():
        for label in row.before:
            others = holders[forms[label.text]]
            if concept not in others and (others or label.kind != "preferred"):
                terms[concept].append(label)
                takers[concept] |= others
    return terms, takers
