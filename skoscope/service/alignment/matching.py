"""The mappings between two revisions."""

from collections import Counter
from collections.abc import Collection
from functools import cache
from typing import TYPE_CHECKING

from skoscope.loaders.skos.ontology import ontology_facts
from skoscope.model.alignment import MIN_SCORE, AlignedThesaurus, ThesaurusAlignment
from skoscope.model.messages import with_options
from skoscope.model.thesaurus import Concept
from skoscope.model.wording import counted, listed
from skoscope.service.alignment.shared_documents import documents_by_concept
from skoscope.service.state.revision import Revision
from skoscope.service.state.session import Session

if TYPE_CHECKING:
    from skoscope.indexing.likeness import Encoder


def align_revisions(
    session: Session,
    first: Revision,
    second: Revision,
    *,
    min_score: float = MIN_SCORE,
    language: str | None = None,
    encoder: "Encoder | None" = None,
    rejected: Collection[tuple[str, str, str]] = (),
    afresh: bool = False,
) -> ThesaurusAlignment:
    """The mappings that the two have to each other stand, unless they are aligned `afresh`.

    A pair that has been `rejected`, as two URIs with a relation between them, gets no mapping.
    """
    from skoscope.indexing.alignment.aligner import propose_mappings
    from skoscope.indexing.alignment.sides import Side, Sides
    from skoscope.indexing.alignment.standing import Standing, without_mutual_mappings

    documents = documents_by_concept(session, first.thesaurus, second.thesaurus)
    own, theirs = (
        Side(each.thesaurus, ontology_facts(each.statements, each.thesaurus.uris), rows)
        for each, rows in zip((first, second), documents, strict=True)
    )
    sides = without_mutual_mappings(Sides(own, theirs)) if afresh else Sides(own, theirs)
    captions = first.captions(language).to_pylist()
    captions += second.captions(second.language_beside(first, language)).to_pylist()

    @cache
    def named(concept: int) -> Concept:
        return Concept(sides.uris[concept], captions[concept])

    standing = Standing.of(sides, rejected)
    mappings = []
    if len(first.thesaurus) and len(second.thesaurus):
        mappings = propose_mappings(sides, standing, named, min_score, encoder, session.progress)
    return ThesaurusAlignment(
        AlignedThesaurus(first.name, len(first.thesaurus), len({m.first for m in mappings})),
        AlignedThesaurus(second.name, len(second.thesaurus), len({m.second for m in mappings})),
        {"exactMatch": 0} | Counter(mapping.relation for mapping in mappings),
        len(standing.mapped),
        _warnings(first, second, len(standing.identical), encoder is not None),
        mappings,
    )


def _warnings(first: Revision, second: Revision, identical: int, embeddings: bool) -> list[str]:
    warnings = []
    if identical:
        warnings.append(
            f"Both thesauri have {counted(identical, 'concept')} under the same URI. "
            "A concept needs no mapping to itself. To compare two releases, use diff."
        )
    own, theirs = first.thesaurus.languages, second.thesaurus.languages
    if own and theirs and not set(own) & set(theirs) and not embeddings:
        warnings.append(
            f"The thesauri share no language: {first.name} has {listed(own)}, and {second.name} "
            f"has {listed(theirs)}. So only labels that are spelt alike were found. "
            + with_options("Use {embeddings} to compare their meaning.")
        )
    return warnings
