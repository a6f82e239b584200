"""What advice from a training corpus gains on the test corpus, and whether it finds faults."""

import re
from collections import defaultdict
from collections.abc import Iterator
from random import Random
from time import perf_counter

from benchmarks.harness import Bench, Row
from skoscope import Workspace
from skoscope.indexing.advice.matched_corpus import MatchedCorpus
from skoscope.indexing.morphology import Morphology
from skoscope.model.advice import Kind
from skoscope.model.edits import AddLabel, RemoveLabel
from skoscope.service.advice.measured_proposals import measured, outcome
from skoscope.service.advice.proposals import Adviser
from skoscope.service.advice.sample import Sample, read_sample
from skoscope.service.corpora.corpora import find_corpus

CORPORA = {"STW": ("stw", "stw-titles"), "MeSH": ("mesh", "mesh-abstracts")}
LIMIT, ALL, PLANTED, SEED = 200, 100_000, 50, 1
ENGLISH = Morphology("en")
OFTEN = 10  # documents


def run(bench: Bench) -> Iterator[Row]:
    for name, (thesaurus, corpus) in CORPORA.items():
        files = [bench.data(f"corpora/{corpus}-{part}.jsonl.gz") for part in ("train", "test")]
        with Workspace(bench.folder()) as workspace:
            workspace.load(bench.data(f"thesauri/{thesaurus}.ttl.gz"))
            workspace.add_corpus(files[0], name="train")
            workspace.add_corpus(files[1], name="test")
            if name == "MeSH":
                workspace.add_corpus(*files, name="all")
                start = perf_counter()
                workspace.advise("all", limit=LIMIT)
                yield Row("advise, MeSH, 10,000 abstracts", perf_counter() - start, limit=60)
            adviser = Adviser(workspace, workspace.revision(), sample(workspace, "train"))
            yield from gains(workspace, adviser, name)
            yield from planted(workspace, adviser, name)


def sample(workspace: Workspace, corpus: str) -> Sample:
    return read_sample(workspace, workspace.revision(), find_corpus(workspace, corpus), "en")[0]


def gains(workspace: Workspace, adviser: Adviser, name: str) -> Iterator[Row]:
    test = sample(workspace, "test")
    choices = (
        ("all kinds", set(Kind), 30),
        ("synonyms and blocks", {Kind.SYNONYM, Kind.BLOCK}, None),
    )
    for what, kinds, target in choices:
        proposals = measured(adviser, kinds, LIMIT)
        f1 = outcome(workspace, adviser.revision, test, proposals)
        job = f"F1@5 {f1.before:.3f} to {f1.after:.3f}, {what}, {name}"
        yield _share(job, f1.after / f1.before - 1, target)


def planted(workspace: Workspace, adviser: Adviser, name: str) -> Iterator[Row]:
    """Remove sound synonyms, and give frequent words to concepts at random."""
    matched, phrases, random = adviser.corpus, adviser.corpus.phrases, Random(SEED)
    sound = _sound_synonyms(matched, set(adviser.sample.subjects.keys.tolist()))
    removed = random.sample(sorted(sound), PLANTED)
    frequent = (phrases.documents.lengths >= OFTEN) & (phrases.words == 1)
    frequent &= ~phrases.mostly(phrases.labelled)
    words = random.sample(sorted(map(phrases.wording, frequent.nonzero()[0])), PLANTED)
    concepts = random.sample(matched.thesaurus.assignable.nonzero()[0].tolist(), PLANTED)
    added = [(adviser.concept(node).uri, word) for node, word in zip(concepts, words, strict=True)]
    workspace.edit(
        *(
            RemoveLabel(adviser.concept(node).uri, label, "en")
            for node, stems in removed
            for label in set(matched.labels(node))
            if _stems(label) == stems
        ),
        *(AddLabel(uri, word, "en") for uri, word in added),
    )
    proposals = measured(Adviser(workspace, workspace.revision(), adviser.sample), set(Kind), ALL)
    for shown, target in (proposals, 80), (proposals[:1_000], None):
        made = {(p.kind == Kind.BLOCK, p.concept.uri, _stems(p.wording)) for p in shown}
        back = sum((False, adviser.concept(node).uri, stems) in made for node, stems in removed)
        blocked = sum((True, uri, _stems(word)) in made for uri, word in added)
        among = f"among {len(shown):,} proposals, {name}"
        yield _share(f"removed labels {among}", back / PLANTED, target)
        yield _share(f"planted labels {among}", blocked / PLANTED, target)


def _sound_synonyms(matched: MatchedCorpus, subjects: set[int]) -> set[tuple[int, tuple[str, ...]]]:
    """Labels that match often and mostly rightly, and that do not contain the preferred one.

    Each is its concept and its stems: a plural that stayed would make up for a removed singular.
    """
    matches, documents = matched.matches, defaultdict(set)
    for label, key in zip(matches.labels.tolist(), matched.keys.tolist(), strict=True):
        documents[label].add(key)
    rows = [
        row
        for row, keys in documents.items()
        if len(keys) >= OFTEN // 2 and 2 * len(keys & subjects) >= len(keys)
    ]
    preferred = matched.thesaurus.captions("en").to_pylist()
    return {
        (label["concept"], _stems(label["text"]))
        for label in matched.thesaurus.labels.take(rows).to_pylist()
        if not set(_stems(preferred[label["concept"]])) <= set(_stems(label["text"]))
    }


def _stems(text: str) -> tuple[str, ...]:
    words = re.findall(r"\w+", re.sub(r" \(.*\)$|'s\b", "", text.lower()))
    return tuple(sorted(ENGLISH.stems(ENGLISH.lemmas(words))))


def _share(job: str, share: float, target: float | None) -> Row:
    return Row(job, 100 * share, limit=target, unit="%", more_is_better=True)
