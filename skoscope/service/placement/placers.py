"""A revision's placers, each learnt once, and their candidates as results."""

from typing import TYPE_CHECKING

from skoscope.model.placement import Parent
from skoscope.model.progress import Progress
from skoscope.model.thesaurus import language_code
from skoscope.model.wording import listed
from skoscope.service.state.cache import derived
from skoscope.service.state.revision import Revision
from skoscope.service.state.session import Session
from skoscope.storage.cache import Parts

if TYPE_CHECKING:
    from skoscope.indexing.likeness import Encoder
    from skoscope.indexing.placement.placer import Candidate, Placer

_DEFINED_SHARE = 0.3


def label_language(revision: Revision, language: str | None) -> str:
    """The language asked for if the thesaurus has labels in it, and else its leading one."""
    languages = revision.thesaurus.languages
    code = language_code(language or "")
    return code if code in languages else next(iter(languages), "")


@derived
def has_definitions(revision: Revision, language: str) -> bool:
    """Whether there are enough to learn how a definition points to a parent."""
    from skoscope.indexing.likeness import concept_texts

    defined = concept_texts(revision.thesaurus, language, "definitions").groups.lengths > 0
    return bool(defined.mean() >= _DEFINED_SHARE)


@derived
def placer_of(
    session: Session,
    revision: Revision,
    language: str,
    encoder: "Encoder | None",
    definitions: bool,
    *,
    progress: Progress,
) -> "Placer":
    """What it learns without embeddings is kept on disk, for the next command."""
    from skoscope.indexing.learning.network import Network
    from skoscope.indexing.learning.packing import packed, unpacked
    from skoscope.indexing.placement.descriptions import Descriptions
    from skoscope.indexing.placement.links import Links
    from skoscope.indexing.placement.placer import Placer

    thesaurus = revision.thesaurus
    described = Descriptions(
        thesaurus, language, encoder, definitions=definitions, progress=progress
    )
    links, entry = Links(thesaurus.parents, thesaurus.assignable), revision.entry

    def learnt() -> Parts:
        return packed(Placer(described, links, None).learn(progress), "network")

    if (
        encoder
        or revision.tried_on
        or session.record.numbered(revision.name, entry.number) != entry
    ):
        arrays = learnt()
    else:
        arrays = session.disk_cache.parts(entry.token, f"placer {language} {definitions}", learnt)
    return Placer(described, links, unpacked(Network, arrays, "network") if arrays else None)


def as_parent(revision: Revision, candidate: "Candidate", language: str | None) -> Parent:
    concept = revision.concept(candidate.concept, language)
    siblings = tuple(revision.concept(node, language) for node in candidate.siblings)
    reasons = []
    if candidate.in_label:
        reasons.append(f'The label contains "{concept.label}" or one of its synonyms.')
    elif candidate.in_definition:
        reasons.append("The definition mentions it.")
    if siblings:
        reasons.append("It holds " + listed([f'"{each.label}"' for each in siblings]) + ".")
    reason = " ".join(reasons) or "It is close to concepts with similar labels."
    return Parent(concept.uri, concept.label, round(candidate.score, 4), siblings, reason)
