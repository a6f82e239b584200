"""Ranking several thesauri for one corpus. Nothing is added to the workspace."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from itertools import combinations, count
from pathlib import Path

import numpy as np

from skoscope.errors import InputError
from skoscope.measures.coverage import Share, coverage_share, covered_share
from skoscope.measures.lead import lead_interval
from skoscope.model.arguments import require_at_least
from skoscope.model.arrays import Flags
from skoscope.model.messages import with_options
from skoscope.model.reading import Reading, ReadingLog
from skoscope.model.reading_summary import reading_summary
from skoscope.model.terms import DistinctiveTerms
from skoscope.model.thesaurus_ranking import (
    Lead,
    RankedThesaurus,
    ThesaurusPair,
    ThesaurusRanking,
    UnrankedThesaurus,
    Verdict,
)
from skoscope.service.corpora.corpora import named_columns
from skoscope.service.corpora.file_or_name import stored_corpus, temporary_corpus
from skoscope.service.fit.ranking_languages import (
    common_reading,
    label_gaps,
    language_shares,
    why_unranked,
)
from skoscope.service.fit.ranking_summary import summary_of
from skoscope.service.fit.topic_coverage import caveats, covered, distinctive_terms
from skoscope.service.indexing.label_indexers import label_indexer
from skoscope.service.indexing.languages import has_labels
from skoscope.service.output_files import require_apart, require_writable, writing
from skoscope.service.state.revision import Revision
from skoscope.service.state.session import Location, Session
from skoscope.service.thesauri.file_or_name import revision_named
from skoscope.storage.catalogue import CorpusEntry

CLEAR_RATIO = 1.2
"""A lead is clear where the first covers this many times as much as the second."""

_MOSTLY, _HARDLY = 0.6, 0.1  # of a term's occurrences


@dataclass(frozen=True)
class _Candidate:
    name: str
    concepts: int
    flags: Flags
    share: Share
    note: str | None


def rank_thesauri(
    session: Session,
    thesauri: Sequence[Location],
    corpus: Location,
    *,
    language: str | None = None,
    limit: int = 10,
    report: Location | None = None,
    text_columns: str | Sequence[str] = (),
    id_column: str | None = None,
    subjects_column: str | None = None,
    columns: Mapping[str, str] | None = None,
    sheet: str | None = None,
) -> ThesaurusRanking:
    """Say which thesaurus fits a corpus best, what each adds, and what each two cover together.

    Each is a file or a name in the workspace, and a thesaurus may be `NAME@REVISION`. Files are
    read for this answer alone: nothing is stored, and manual subjects play no part. `limit` is
    the number of example terms, and `report` the HTML file to write.
    """

    require_at_least(1, "limit", limit)
    if isinstance(thesauri, str) or not thesauri:
        raise InputError("Name the thesauri to rank, as a list.")
    if report is not None:
        require_writable(report, ".html", ".htm")
        require_apart(report, *map(session.file, [*thesauri, corpus]))
    warnings: list[str] = []
    readings: list[Reading] = []
    logs: list[ReadingLog] = []
    stored = stored_corpus(session, corpus)
    revisions = _revisions(session, thesauri, warnings.append, readings)
    chosen = named_columns(text_columns, id_column, subjects_column, columns, sheet)
    first = next(iter(revisions.values()))
    with (
        nullcontext((session, stored))
        if stored
        else temporary_corpus(session, first, Path(corpus), chosen, warnings.append, logs)
    ) as (holder, entry):
        ranking = _ranking(session, revisions, holder, entry, language, limit)
    readings += [log.reading() for log in logs]
    ranking = replace(ranking, warnings=tuple(warnings), reading_summary=reading_summary(readings))
    if report is not None:
        write_ranking_report(ranking, report)
    return ranking


def write_ranking_report(ranking: ThesaurusRanking, file: Location) -> None:
    from skoscope.charts.thesaurus_ranking import ranking_report

    with writing(file) as path:
        path.write_text(ranking_report(ranking), encoding="utf-8")


def _revisions(
    session: Session,
    thesauri: Sequence[Location],
    warn: Callable[[str], object],
    readings: list[Reading],
) -> dict[str, Revision]:
    """By the names to show. A file has its thesaurus's name, unless another has that too."""
    arguments, names = list(dict.fromkeys(thesauri)), session.record.thesauri()
    files = {each: session.file(each) for each in arguments if each not in names}
    # Names come first, so that a misspelt one is refused before any file is read.
    order = sorted(arguments, key=lambda each: bool(files.get(each)))
    revisions = {each: revision_named(session, each, warn, readings.extend) for each in order}
    wanted = {each: revisions[each].name if files.get(each) else str(each) for each in order}
    uses, named = Counter(wanted.values()), dict[str, Revision]()
    for each, name in wanted.items():
        base = file.name if (file := files.get(each)) and uses[name] > 1 else name
        numbered = (f"{base} ({number})" if number > 1 else base for number in count(1))
        named[next(free for free in numbered if free not in named)] = revisions[each]
    return named


def _ranking(
    session: Session,
    revisions: dict[str, Revision],
    holder: Session,
    corpus: CorpusEntry,
    language: str | None,
    limit: int,
) -> ThesaurusRanking:
    """`holder` is the workspace that has the corpus."""
    session.progress("Finding the specialist wording", 0, None)
    reading = common_reading(holder, list(revisions.values()), corpus, language)
    terms = distinctive_terms(holder, corpus, reading)
    if not len(terms.terms):
        raise InputError(
            f'"{corpus.name}" has no specialist wording to compare thesauri by, read in the '
            f'language "{reading.language}". '
            + with_options("Give more documents, check that they have text, or set {language}.")
        )
    languages, candidates, unranked = language_shares(terms), list[_Candidate](), []
    for done, (name, revision) in enumerate(revisions.items()):
        session.progress("Matching the labels", done, len(revisions))
        concepts = len(revision.thesaurus)
        if reason := why_unranked(name, revision, languages):
            unranked.append(UnrankedThesaurus(name, concepts, revision.thesaurus.languages, reason))
            continue
        if has_labels(revision, reading.language):
            label_indexer(session, revision, reading.language)  # from this workspace's cache
        flags = covered(holder, revision, corpus, reading)
        share = coverage_share(terms, flags)
        note = " ".join(label_gaps(name, revision, languages, share.value))
        candidates.append(_Candidate(name, concepts, flags, share, note or None))
    candidates.sort(key=lambda each: (-each.share.value, each.name))
    coverers = sum((each.flags for each in candidates), np.zeros(len(terms.terms), np.int32))
    lead = _lead(terms, *candidates[:2]) if len(candidates) > 1 else None
    leads = candidates and candidates[0].share.value and (not lead or lead.difference)
    ranking = ThesaurusRanking(
        corpus=corpus.name,
        language=reading.language,
        documents=corpus.documents,
        best=candidates[0].name if leads else None,
        lead=lead,
        thesauri=tuple(
            _ranked(terms, each, candidates, coverers > each.flags, limit) for each in candidates
        ),
        unranked=tuple(unranked),
        pairs=tuple(
            sorted(
                (_pair(terms, *two) for two in combinations(candidates, 2)),
                key=lambda pair: -pair.topic_coverage,
            )
        ),
        together=covered_share(terms, coverers > 0),
        summary=(),
        warnings=(),
    )
    remarks = caveats(None, terms) if candidates else ()
    return replace(ranking, summary=(*summary_of(ranking), *remarks))


def _ranked(
    terms: DistinctiveTerms, own: _Candidate, field: list[_Candidate], by_others: Flags, limit: int
) -> RankedThesaurus:
    exclusive = own.flags & ~by_others
    return RankedThesaurus(
        rank=1 + sum(other.share.value > own.share.value for other in field),
        thesaurus=own.name,
        concepts=own.concepts,
        topic_coverage=own.share.value,
        topic_coverage_interval=(own.share.low, own.share.high),
        exclusive=covered_share(terms, exclusive),
        exclusive_terms=_examples(terms, exclusive, by_others, limit),
        note=own.note,
    )


def _examples(
    terms: DistinctiveTerms, exclusive: Flags, by_others: Flags, limit: int
) -> tuple[str, ...]:
    """A word is left out where it is covered only within a phrase that is listed."""
    weights, whole = terms.by_term(exclusive), terms.by_term()
    telling = (weights >= _MOSTLY * whole) & (terms.by_term(by_others) <= _HARDLY * whole)
    heaviest = np.argsort(-weights, kind="stable")
    wordings = [terms.wordings[term] for term in heaviest[telling[heaviest]][: 5 * limit].tolist()]
    parts = {word for each in wordings if " " in each for word in each.casefold().split()}
    return tuple(each for each in dict.fromkeys(wordings) if each.casefold() not in parts)[:limit]


def _pair(terms: DistinctiveTerms, first: _Candidate, second: _Candidate) -> ThesaurusPair:
    both = coverage_share(terms, first.flags | second.flags)
    gain = max(0.0, both.value - first.share.value)
    return ThesaurusPair(first.name, second.name, both.value, (both.low, both.high), gain)


def _lead(terms: DistinctiveTerms, first: _Candidate, second: _Candidate) -> Lead:
    low, high = lead_interval(terms, first.flags, second.flags)
    wide = first.share.value >= CLEAR_RATIO * second.share.value
    verdict: Verdict = "uncertain" if low <= 0 else "clear" if wide else "narrow"
    return Lead(first.share.value - second.share.value, (low, high), verdict)
