"""The mappings between two revisions."""

from collections.abc import Collection
from typing import TYPE_CHECKING

from skoscope.model.alignment import (
    MIN_SCORE,
    AlignedThesaurus,
    ProposedMapping,
    RunnerUp,
    ThesaurusAlignment,
)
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
    from skoscope.indexing.likeness import concept_texts, views_of

    texts = [concept_texts(each.thesaurus, None) for each in (first, second)]
    view = views_of(texts[0].texts + texts[1].texts, "", encoder)[-1]
    own, theirs = (view.vectors(each.texts).best(each.groups) for each in texts)
    near, mappings, taken = own.nearest(theirs, 4), [], set()
    for node in (-near.scores[:, 0]).argsort(kind="stable").tolist():
        found = [
            RunnerUp(second.concept(int(row), language), round(float(score) ** 4, 3))
            for row, score in zip(near.rows[node], near.scores[node], strict=True)
            if row >= 0
        ]
        if not found or found[0].score < min_score or (best := found[0].second) in taken:
            continue
        concept = first.concept(node, language)
        if (concept.uri, "exactMatch", best.uri) not in rejected:
            taken.add(best)
            evidence, rest = ("Their labels are alike.",), tuple(found[1:])
            mappings.append(
                ProposedMapping(concept, best, "exactMatch", found[0].score, evidence, rest)
            )
    sides = (AlignedThesaurus(r.name, len(r.thesaurus), len(mappings)) for r in (first, second))
    return ThesaurusAlignment(
        next(sides), next(sides), {"exactMatch": len(mappings)}, 0, [], mappings
    )
