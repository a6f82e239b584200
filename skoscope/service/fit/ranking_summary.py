"""A ranking of thesauri in plain sentences."""

from collections.abc import Iterator

from skoscope.model.fit import WELL_MATCHED
from skoscope.model.messages import with_options
from skoscope.model.thesaurus_ranking import ThesaurusRanking
from skoscope.model.wording import listed

_WORDING = "of the corpus's specialist wording"
_WORTH_ADDING = 0.02


def summary_of(ranking: ThesaurusRanking) -> Iterator[str]:
    """The answer first, then what a second thesaurus would add, then gaps in the labels."""
    if not ranking.thesauri:
        yield (
            f'None of the thesauri has labels in the language of the documents, "{ranking.language}'
            '", so none can be ranked. '
            + with_options("If that is the wrong language, set {language}.")
        )
    elif not ranking.together:
        yield f"No thesaurus has a label for any {_WORDING}."
    else:
        yield from _best(ranking)
        yield _yardstick(ranking)
        yield from _combinations(ranking)
    yield from (each.note for each in ranking.thesauri if each.note)
    yield from (each.note for each in ranking.unranked)


def _best(ranking: ThesaurusRanking) -> Iterator[str]:
    first, lead = ranking.thesauri[0], ranking.lead
    name, share = first.thesaurus, _percent(first.topic_coverage)
    if lead is None:
        yield f"{name} is the only thesaurus that is ranked. It has labels for {share} {_WORDING}."
        return
    if ranking.best is None:
        equals = listed([each.thesaurus for each in ranking.thesauri if each.rank == 1])
        yield f"{equals} fit equally well: each has labels for {share} {_WORDING}."
        return
    second = ranking.thesauri[1]
    other = _percent(second.topic_coverage)
    if share == other:
        share, other = f"{first.topic_coverage:.1%}", f"{second.topic_coverage:.1%}"
    figures = f"it has labels for {share} {_WORDING}, and {second.thesaurus} for {other}"
    yield {
        "clear": f"{name} fits best, and its lead is clear: {figures}.",
        "narrow": f"{name} fits best, but its lead is narrow: {figures}.",
        "uncertain": f"{name} comes first, but its lead is not clear: {figures}. "
        "Other documents of the same kind could reverse the order.",
    }[lead.verdict]


def _yardstick(ranking: ThesaurusRanking) -> str:
    """The best of several may still be a poor fit."""
    low, high = WELL_MATCHED
    usual = (
        f"thesaurus that was made for the documents' field usually reaches {low:.0%} to {high:.0%}."
    )
    if all(each.topic_coverage_interval[1] < low for each in ranking.thesauri):
        return f"Even that is low: a {usual}"
    return f"A {usual}"


def _combinations(ranking: ThesaurusRanking) -> Iterator[str]:
    if not ranking.pairs:
        return
    pair, first = ranking.pairs[0], ranking.thesauri[0]
    if pair.topic_coverage - first.topic_coverage < _WORTH_ADDING:
        yield f"A second thesaurus adds little: two cover {_percent(pair.topic_coverage)} at most."
        return
    two = f"{pair.first} and {pair.second} together cover {_percent(pair.topic_coverage)}"
    if len(ranking.pairs) == 1:
        yield f"{two}."
    else:
        yield (
            f"{two}, and no other two cover more. "
            f"All {len(ranking.thesauri)} together cover {_percent(ranking.together)}."
        )


def _percent(share: float) -> str:
    return f"{share:.{1 if 0 < share < 0.01 else 0}%}"
