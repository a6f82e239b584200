"""What advice from a training corpus gains on the test corpus, and whether it finds bad labels."""

from collections.abc import Iterator
from random import Random
from time import perf_counter

from benchmarks.harness import Bench, Row
from skoscope import Workspace
from skoscope.model.edits import AddLabel
from skoscope.service.advice.adviser import Adviser
from skoscope.service.advice.effects import outcome
from skoscope.service.advice.sample import Sample, read_sample
from skoscope.service.corpora.corpora import find_corpus

CORPORA = {"STW": ("stw", "stw-titles"), "MeSH": ("mesh", "mesh-abstracts")}
LIMIT, PLANTED, SEED = 200, 50, 1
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
                workspace.advise("all")
                yield Row("advise, MeSH, 10,000 abstracts", perf_counter() - start, limit=60)
            yield gain(workspace, name)
            yield planted(workspace, name)


def sample(workspace: Workspace, corpus: str) -> Sample:
    return read_sample(workspace, workspace.revision(), find_corpus(workspace, corpus), "en")[0]


def gain(workspace: Workspace, name: str) -> Row:
    proposals = workspace.advise("train", kinds=["block", "hint"], limit=LIMIT).proposals
    f1 = outcome(workspace, workspace.revision(), sample(workspace, "test"), proposals)
    job = f"F1@5 {f1.before:.3f} to {f1.after:.3f} from {len(proposals)} rules, {name}"
    return _share(job, f1.after / f1.before - 1)


def planted(workspace: Workspace, name: str) -> Row:
    """Give frequent words to concepts at random, as alternative labels."""
    adviser, random = (
        Adviser(workspace, workspace.revision(), sample(workspace, "test")),
        Random(SEED),
    )
    phrases = adviser.corpus.phrases
    frequent = (phrases.documents.lengths >= OFTEN) & (phrases.words == 1)
    frequent &= ~phrases.mostly(phrases.labelled)
    unused = [w for w in map(phrases.wording, frequent.nonzero()[0]) if not adviser.is_label(w)]
    words = random.sample(sorted(unused), PLANTED)
    concepts = random.sample(adviser.corpus.thesaurus.assignable.nonzero()[0].tolist(), PLANTED)
    added = [(adviser.concept(node).uri, word) for node, word in zip(concepts, words, strict=True)]
    workspace.edit(*(AddLabel(uri, word, "en") for uri, word in added))
    proposals = workspace.advise("test", kinds=["label", "block"], limit=LIMIT).proposals
    made = {(edit.concept, edit.text.lower()) for each in proposals for edit in each.edits}
    found = sum((uri, word.lower()) in made for uri, word in added)
    return _share(f"planted labels among {len(proposals)} proposals, {name}", found / PLANTED)


def _share(job: str, share: float) -> Row:
    return Row(job, 100 * share, unit="%", more_is_better=True)
