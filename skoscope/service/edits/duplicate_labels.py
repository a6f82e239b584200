"""Refusing preferred labels that SKOS allows but that an editor hardly means.

These hold for edits only. An undo or a new release may bring any labels.
"""

from collections import defaultdict

import pyarrow as pa
import pyarrow.compute as pc

from skoscope.loaders.skos.labels import TITLES
from skoscope.model.messages import with_options
from skoscope.model.texts import folded
from skoscope.model.thesaurus import LabelKind, column, language_code
from skoscope.service.edits.draft import Draft
from skoscope.service.edits.labels import text_key
from skoscope.service.edits.skos_integrity import Objections


def label_objections(after: Draft) -> Objections:
    """A concept keeps a preferred label, and gets none that another current concept has."""
    families = after.conventions.families
    naming = {*families["prefLabel"], *families["xl:prefLabel"], *TITLES}
    renamed = {s[0] for s in after.added | after.removed if s[1] in naming}
    concepts = sorted((renamed & after.edited) - after.gone)
    before = Draft(after.session, after.revision)
    before.read(concept for concept in concepts if concept not in after.created)
    gained = []
    for concept in concepts:
        now = _preferred(after, concept)
        had = {} if concept in after.created else _preferred(before, concept)
        if had and not now:
            yield (
                (concept,),
                (
                    f"{before.called(concept)} would be left without a preferred label. "
                    "Rename it, or deprecate it."
                ),
            )
        gained += [
            (concept, key, language, text)
            for (key, language), text in now.items()
            if (key, language) not in had and (concept, key) not in after.repeatable
        ]
    if gained:
        holders = _holders(after, concepts, [text for *_, text in gained])
        for concept, key, language, _ in gained:
            for other, spoken, text in holders[key]:
                meant = other == concept or (other, key) in after.repeatable
                if not meant and (spoken == language or "" in (spoken, language)):
                    yield (concept,), _duplicate(after, other, text)
                    break


def _preferred(draft: Draft, concept: str) -> dict[tuple[str, str], str]:
    """Each preferred label's text, by its key and language."""
    labels = [label for label in draft.labels(concept) if label.role == "prefLabel"]
    return {(text_key(label.text), language_code(label.tag)): label.text for label in labels}


def _holders(
    draft: Draft, renamed: list[str], texts: list[str]
) -> dict[str, list[tuple[str, str, str]]]:
    """By key, the current concepts that may have these texts: URI, language and text."""
    thesaurus = draft.revision.thesaurus
    labels = thesaurus.labels.select(["concept", "text"])
    labels = labels.filter(column(thesaurus.labels, "kind") == LabelKind.PREFERRED)
    alike = pc.is_in(folded(labels["text"].combine_chunks()), folded(pa.array(texts)))
    held = thesaurus.uris.take(labels["concept"].filter(alike)).to_pylist()
    concepts = [uri for uri in dict.fromkeys([*held, *renamed]) if uri not in draft.gone]
    draft.read(concepts)
    found = defaultdict(list)
    for concept in concepts:
        for (key, language), text in _preferred(draft, concept).items():
            found[key].append((concept, language, text))
    return found


def _duplicate(draft: Draft, other: str, text: str) -> str:
    holder = "another concept of these edits" if other in draft.created else f"<{other}>"
    place = "".join(f", under {draft.called(up)}" for up in draft.neighbours(other, "broader")[:1])
    return (
        f'"{text}" is already the preferred label of {holder}{place}. Use that concept or '
        "choose another label, "
        + with_options("or give {allow_duplicate} if labels may repeat, as in a classification.")
    )
