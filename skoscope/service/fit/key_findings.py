"""The three findings that a maintainer should see first, each with what to do about it."""

from collections.abc import Iterator, Sequence
from itertools import islice

from skoscope.model.findings import Disagreement, Finding, KeyFinding
from skoscope.model.fit import Coverage
from skoscope.model.gaps import Gaps
from skoscope.model.wording import counted, listed

_SHOWN = 3
_CLEARLY_LESS = 0.8  # of the corpus's topic coverage


def key_findings(
    overused: Sequence[Finding],
    underused: Sequence[Finding],
    misses: Sequence[Disagreement],
    gaps: Gaps,
    coverage: Coverage,
    topic_coverage: float,
) -> tuple[KeyFinding, ...]:
    """One of each kind, with the kinds that are easiest to act on first."""

    def found() -> Iterator[KeyFinding]:
        if misleading := [each for each in overused if each.misleading]:
            yield _misleading(misleading[0])
        if gaps.terms:
            yield _uncovered(gaps)
        if gaps.slices and gaps.slices[0].topic_coverage <= _CLEARLY_LESS * topic_coverage:
            yield _slice(gaps, topic_coverage)
        if underused:
            yield _underused(underused[0])
        if misses:
            yield _missed(misses[0])
        if coverage.documents_without_concept:
            bare = counted(coverage.documents_without_concept, "document")
            yield KeyFinding(
                "documents",
                f"No concept was found in {bare}.",
                "Check that they have text, and that the thesaurus has labels in their language.",
            )
        if popular := [each for each in overused if not each.misleading]:
            yield _popular(popular[0])

    return tuple(islice(found(), _SHOWN))


def _quoted(wordings: Sequence[str]) -> str:
    return listed([f'"{wording}"' for wording in wordings[:_SHOWN]])


def _misleading(concept: Finding) -> KeyFinding:
    assert concept.misleading
    word = concept.misleading.wording
    return KeyFinding(
        "misleading",
        f'The concept "{concept.label}" is found in {counted(concept.observed or 0, "document")}, '
        f'but the word "{word}" seems to mislead: it has another meaning there, or is used in '
        "passing.",
        f'Read the passages. If you agree, block "{word}" for this concept.',
        concept.uri,
    )


def _uncovered(gaps: Gaps) -> KeyFinding:
    first, *others = gaps.terms[:_SHOWN]
    as_common = [term.wording for term in others if 2 * term.documents >= first.documents]
    also = f" It also lacks {_quoted(as_common)}." if as_common else ""
    return KeyFinding(
        "terms",
        f'The thesaurus has no label for "{first.wording}", which is in '
        f"{counted(first.documents, 'document')}.{also}",
        "If a concept already means this, add the term as its synonym. If not, consider a new "
        "concept.",
    )


def _slice(gaps: Gaps, overall: float) -> KeyFinding:
    worst = gaps.slices[0]
    such_as = f", such as {_quoted(worst.terms)}" if worst.terms else ""
    return KeyFinding(
        "slices",
        f'The {worst.documents:,} documents with {worst.field} "{worst.value}" have a topic '
        f"coverage of {worst.topic_coverage:.0%}, against {overall:.0%} for all documents.",
        f"Add their terms{such_as}, or use a second thesaurus for them.",
    )


def _underused(branch: Finding) -> KeyFinding:
    return KeyFinding(
        "underused",
        f'The branch "{branch.label}" is used {counted(branch.observed or 0, "time")}. For its '
        f"size, {branch.expected or 0:,.0f} would be expected.",
        "If the collection has this field, add the words that its authors use. If not, the "
        "branch needs little of your time.",
        branch.uri,
    )


def _missed(concept: Disagreement) -> KeyFinding:
    return KeyFinding(
        "missed",
        f'Your cataloguers gave "{concept.label}" to {counted(concept.manual, "document")}, but it '
        f"is found in the text of {concept.both or 'none'} of them.",
        "Read some of these documents, and add their words for it as synonyms.",
        concept.uri,
    )


def _popular(concept: Finding) -> KeyFinding:
    return KeyFinding(
        "popular",
        f'"{concept.label}" is found in {counted(concept.observed or 0, "document")}, and seems to '
        "be a focus of the collection.",
        "If that is too many for a search, give it narrower concepts.",
        concept.uri,
    )
