"""How many concepts and synonyms that are taken out of a thesaurus its advice finds again."""

import gzip
import json
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from random import Random
from statistics import mean

import numpy as np

from benchmarks.harness import Bench, Figures
from skoscope import Workspace
from skoscope.indexing.advice.phrases import is_literal
from skoscope.indexing.morphology import Morphology
from skoscope.indexing.terminology.missing import MissingTerms
from skoscope.model.edits import Delete, Edit, RemoveLabel
from skoscope.model.thesaurus import LabelKind
from skoscope.service.advice.adviser import Adviser
from skoscope.service.advice.sample import read_sample
from skoscope.service.corpora.corpora import find_corpus
from skoscope.service.indexing.label_indexers import label_indexer
from skoscope.service.likeness import concept_vectors, encoder_for

CORPORA = {"STW titles": ("stw", "stw-titles"), "MeSH abstracts": ("mesh", "mesh-abstracts")}
SEEDS = range(1, 6)
HIDDEN, LIMIT, OFTEN = 200, 100, 5
ENGLISH = Morphology("en")
Key = tuple[str, ...]


def run(bench: Bench, names: Sequence[str] = tuple(CORPORA)) -> Iterator[Figures]:
    for name in names:
        thesaurus, corpus = CORPORA[name]
        with Workspace(bench.folder()) as workspace:
            workspace.load(bench.data(f"thesauri/{thesaurus}.ttl.gz"))
            trial = Trial(workspace, bench.data(f"corpora/{corpus}-train.jsonl.gz"), bench.folder())
            for kind in "concept", "synonym":
                yield Figures({"corpus": name, "kind": kind, **trial.figures(kind)})


class Trial:
    def __init__(self, workspace: Workspace, corpus: Path, folder: Path) -> None:
        with gzip.open(corpus) as lines:
            texts = [json.loads(line)["text"] for line in lines]
        bare = folder / "bare.jsonl"
        bare.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))
        workspace.add_corpus(bare, name="bare")
        self._workspace, self._revision = workspace, workspace.revision()
        self._matches = label_indexer(workspace, self._revision, "en").match(texts)
        self._labels = self._revision.thesaurus.labels.to_pylist()
        self._uris = self._revision.thesaurus.uris.to_pylist()

    def figures(self, kind: str) -> dict[str, str]:
        found = defaultdict[bool, list[int]](list)
        for seed in SEEDS:
            edits, answers = (self._concepts if kind == "concept" else self._synonyms)(Random(seed))
            self._workspace.edit(*edits)
            for embeddings, named in self._proposed(kind):
                found[embeddings].append(len({answers[each] for each in named if each in answers}))
            self._workspace.undo()
        cells = [f"{mean(hits):.1f} ({min(hits)} to {max(hits)})" for hits in found.values()]
        headings = "taken out", "found", "found with embeddings"
        return dict(zip(headings, [str(len(set(answers.values()))), *cells], strict=True))

    def _proposed(self, kind: str) -> Iterator[tuple[bool, list[tuple[Key, str | None]]]]:
        """The lists that `advise` shows, before it looks for each new concept's parents."""
        workspace, revision = self._workspace, self._workspace.revision()
        sample, _ = read_sample(workspace, revision, find_corpus(workspace, "bare"), "en")
        corpus = Adviser(workspace, revision, sample, False).corpus
        uris = dict(enumerate(revision.thesaurus.uris.to_pylist()))
        for embeddings in False, True:
            labels = concept_vectors(revision, "en", encoder_for(workspace, embeddings))
            terms = MissingTerms(corpus, labels)
            first = islice(terms.concepts() if kind == "concept" else terms.synonyms(), LIMIT)
            yield embeddings, [(key(term.wording), uris.get(term.concept)) for term in first]

    def _concepts(self, random: Random) -> tuple[list[Edit], dict]:
        """Leaves. Any of a concept's labels counts as finding it."""
        pairs = np.unique(np.c_[self._matches.concepts, self._matches.documents], axis=0)
        hyponyms = self._revision.hierarchy.hyponyms
        often = np.bincount(pairs[:, 0], minlength=len(hyponyms)) >= OFTEN
        chosen = _some(random, np.flatnonzero(often & (hyponyms == 0)).tolist())
        answers = {(key(each["text"]), None): each["concept"] for each in self._english(chosen)}
        return [Delete(self._uris[concept]) for concept in sorted(chosen)], answers

    def _synonyms(self, random: Random) -> tuple[list[Edit], dict]:
        """Alternative labels, each with its inflections and inversions."""
        matches, documents = self._matches.take(is_literal(self._matches)), defaultdict(set)
        for row, document in zip(matches.labels.tolist(), matches.documents.tolist(), strict=True):
            documents[row].add(document)
        spread = defaultdict[tuple[int, Key], set[int]](set)
        for row, found in documents.items():
            spread[_named(self._labels[row])] |= found
        labels = self._english({concept for concept, _ in spread})
        preferred = {_named(each) for each in labels if each["kind"] == LabelKind.PREFERRED}
        often = {name for name, found in spread.items() if len(found) >= OFTEN}
        chosen = _some(random, sorted(often - preferred))
        edits = {(each["concept"], each["text"]) for each in labels if _named(each) in chosen}
        answers = {(words, self._uris[concept]): (concept, words) for concept, words in chosen}
        return [RemoveLabel(self._uris[c], text, "en") for c, text in sorted(edits)], answers

    def _english(self, concepts: set[int]) -> list[dict]:
        return [
            row for row in self._labels if row["concept"] in concepts and row["language"] == "en"
        ]


def key(text: str) -> Key:
    """The same for wordings that differ in case, inflection, word order or a qualifier."""
    words = re.findall(r"\w+", re.sub(r" \(.*\)$|'s\b", "", text.lower()))
    return tuple(sorted(ENGLISH.lemmas(words)))


def _named(label: dict) -> tuple[int, Key]:
    return label["concept"], key(label["text"])


def _some(random: Random, eligible: list) -> set:
    return set(random.sample(eligible, min(HIDDEN, len(eligible) // 2)))
