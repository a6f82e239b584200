"""The language of a corpus for which thesauri are ranked, and the labels that each has in it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

import pyarrow as pa
import pyarrow.compute as pc

from skoscope.errors import InputError
from skoscope.loaders.formats.languages import TAGS, named_language
from skoscope.model.messages import with_options
from skoscope.model.terms import DistinctiveTerms
from skoscope.model.wording import counted, listed
from skoscope.service.fit.topic_coverage import Reading
from skoscope.service.indexing.languages import has_labels, stated_languages, usual_language
from skoscope.service.state.revision import Revision
from skoscope.service.state.session import Session
from skoscope.storage.catalogue import CorpusEntry

_WORD = re.compile(r"[^\W\d_]+")
_SAMPLED_TEXTS, _SAMPLED_CHARACTERS = 500, 2_000
_RIVALS = 3
_LEAST_READ = 0.25  # of the specialist wording
_NOTABLY_UNREAD = 0.02
_FEW_LABELLED = 0.5  # of the concepts


def common_reading(
    session: Session, revisions: Sequence[Revision], corpus: CorpusEntry, language: str | None
) -> Reading:
    """One judgement for all thesauri. It may be a language in which none of them has labels."""
    from skoscope.indexing.language import detect_language

    if given := language or corpus.details["language"]:
        if not (code := named_language(given)):
            raise InputError(
                f'"{given}" names no language. '
                + with_options("Set {language} to a code such as en or de.")
            )
        return Reading(code, True)
    usual = usual_language(session, revisions, corpus)
    sample = next(session.catalogue.batches(corpus.file, ["text", "metadata"]))
    silent = [not code for code in stated_languages(sample["metadata"])]
    texts = sample["text"].filter(silent).to_pylist()
    return Reading(detect_language(texts, [usual, *_rivals(texts, usual)]), False)


def _rivals(texts: Sequence[str], language: str) -> list[str]:
    """The languages whose stop words are commoner in the texts. Only they need a dictionary."""
    from skoscope.indexing.morphology import stop_words

    chosen = (text[:_SAMPLED_CHARACTERS] for text in texts[:: len(texts) // _SAMPLED_TEXTS + 1])
    words = Counter(_WORD.findall(" ".join(chosen).lower()))
    codes = dict.fromkeys([language, *TAGS.values()])
    stops = Counter({code: sum(words[word] for word in stop_words(code)) for code in codes})
    return [code for code, found in stops.most_common(_RIVALS) if found > stops[language]]


def language_shares(terms: DistinctiveTerms) -> dict[str, float]:
    """Each language's share of the specialist wording, the greatest first."""
    weights, shares = terms.by_term(), dict[str, float]()
    for language, share in zip(terms.languages, (weights / weights.sum()).tolist(), strict=True):
        shares[language] = shares.get(language, 0) + share
    return dict(sorted(shares.items(), key=lambda item: -item[1]))


def why_unranked(name: str, revision: Revision, languages: dict[str, float]) -> str | None:
    """Where a figure would show the lack of labels, and not the fit of the topics."""
    lacking = _lacking(revision, languages)
    if sum(lacking.values()) <= 1 - _LEAST_READ:
        return None
    own = listed([f'"{code}"' for code in revision.thesaurus.languages])
    return (
        f'{name} is not ranked, because it has no labels in the language "{next(iter(lacking))}". '
        + (f"Its labels are in {own}." if own else "Its concepts have no labels.")
    )


def label_gaps(
    name: str, revision: Revision, languages: dict[str, float], coverage: float
) -> Iterator[str]:
    """Where a ranked thesaurus lacks labels in some languages, or for most of its concepts."""
    thesaurus, lacking = revision.thesaurus, _lacking(revision, languages)
    if (unread := sum(lacking.values())) >= _NOTABLY_UNREAD:
        codes = listed([f'"{code}"' for code in lacking], 3, "or")
        yield (
            f"{name} has no labels in the language {codes}, in which {unread:.0%} of the "
            f"specialist wording is written. It covers {coverage / (1 - unread):.0%} of the rest."
        )
    main = next(code for code in languages if code not in lacking)
    readable = pc.is_in(thesaurus.labels["language"], pa.array([main, ""]))
    labelled = len(thesaurus.labels["concept"].filter(readable).unique())
    if labelled < _FEW_LABELLED * len(thesaurus):
        yield (
            f'{name} has labels in the language "{main}" for only {labelled:,} of its '
            f"{counted(len(thesaurus), 'concept')}."
        )


def _lacking(revision: Revision, languages: dict[str, float]) -> dict[str, float]:
    return {code: share for code, share in languages.items() if not has_labels(revision, code)}
