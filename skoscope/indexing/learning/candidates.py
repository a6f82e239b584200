"""The shortlist of concepts for each text."""

import numpy as np

from skoscope.indexing.learning.inquiry import Inquiry
from skoscope.indexing.learning.sparse import Sparse, strongest
from skoscope.model.arrays import Indexes, Rows, Scores

_SHORTLIST = 96
_COMMONEST = 10


def shortlist(inquiry: Inquiry) -> Indexes:
    """The concepts that rank high in any of several ways, padded with `nothing`."""
    profiles, memory, mentions = inquiry.profiles, inquiry.memory, inquiry.batch.mentions
    width = len(profiles)
    same = Sparse.of_rows(Rows(np.arange(width + 1), np.arange(width)))
    likely = mentions.having(mentions.values * inquiry.precisions[0])
    by_use = np.argsort(-(memory.counts[0] + 1) * profiles.allowed, kind="stable")
    commonest = np.tile(by_use[:_COMMONEST], (len(mentions), 1))
    rankings = [
        (2.0, strongest(inquiry.votes(3), memory.subjects, width, _SHORTLIST)),
        (2.0, strongest(likely, same, width, _SHORTLIST)),
        (0.5, profiles.labels.best_covered(inquiry.stressed_words, 30)),
        (0.7, strongest(inquiry.wording, profiles.labels.concepts_by_term, width, 30)),
        (0.4, strongest(likely, profiles.related, width, 10)),
        (0.4, strongest(likely, profiles.parents, width, 10)),
        (0.2, (commonest, np.ones(commonest.shape, np.float32))),
    ]
    if inquiry.glossary:
        rankings.append((1.2, _best_spelt(inquiry)))
    concepts = np.hstack([found for _, (found, _) in rankings])
    points = np.hstack([w * (s > 0) / (8 + np.arange(s.shape[1])) for w, (_, s) in rankings])
    ballots = Sparse.of_table(concepts, points * profiles.allowed[concepts])
    chosen, points = strongest(ballots, same, width, _SHORTLIST)
    return np.where(points > 0, chosen, profiles.nothing)


def _best_spelt(inquiry: Inquiry) -> tuple[Indexes, Scores]:
    """The search looks at only some labels of a common run, so its finds are measured again."""
    spellings, runs = inquiry.profiles.spellings, inquiry.likely_runs
    concepts, found = spellings.best_covered(runs, 80)
    sizes = spellings.sizes(concepts)
    shares = spellings.coverage(runs, concepts) * sizes / (sizes + 3) * (found > 0)
    best = np.argsort(-shares, axis=1, kind="stable")[:, :40]
    return np.take_along_axis(concepts, best, 1), np.take_along_axis(shares, best, 1)
