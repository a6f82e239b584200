"""Correlations with people's ratings of similarity."""

import gzip
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from scipy.stats import pearsonr, spearmanr

from benchmarks.harness import Bench, BenchmarkError, expect
from skoscope import Workspace
from skoscope.loaders.tables import naming, read_table
from skoscope.measures.information import cumulated
from skoscope.service.state.revision import Revision

Table = list[Sequence[object]]
"""The heading, then the rows."""

WORDNET = Path("/usr/share/wordnet")
RATINGS, BROWN = "word-pairs/miller-charles.txt", "word-pairs/ic-brown-add1.dat.gz"
PUBLISHED = {
    ("leacock-chodorow", ""): 0.82,
    ("wu-palmer", ""): 0.74,
    ("resnik", "Brown"): 0.77,
    ("lin", "Brown"): 0.80,
    ("jiang-conrath", "Brown"): -0.81,
    ("resnik", "intrinsic"): 0.77,
    ("lin", "intrinsic"): 0.81,
    ("jiang-conrath", "intrinsic"): 0.84,
}
"""By measure and source of IC. The negative one is for the raw distance."""


def miller_charles(bench: Bench) -> Iterator[Table]:
    if not WORDNET.is_dir():
        raise BenchmarkError(f"There is no {WORDNET}. Install Debian's wordnet-base.")
    file, counts = bench.data(RATINGS), bench.data(BROWN)
    pairs = rated_pairs(file)
    ratings = np.array([rating for _, _, rating in pairs])
    with Workspace() as workspace:
        workspace.load(WORDNET)
        scores = word_scores(workspace, pairs, own_counts(counts, workspace.revision()))
        experiments = _leacock_chodorow(workspace, pairs, scores["leacock-chodorow", ""])
    nltk = bench.peer_script("score_words_with_nltk.py", WORDNET, file, counts).json
    table: Table = [("Measure", "IC", "Published", "Skoscope", "Gain", "NLTK")]
    for (measure, source), published in PUBLISHED.items():
        ours = pearsonr(scores[measure, source], ratings).statistic
        theirs = "" if source == "intrinsic" else pearsonr(nltk[measure], ratings).statistic
        gain = f"{abs(ours) - abs(published):+.3f}"
        table.append((measure, source, f"{published:.2f}", ours, gain, theirs))
    yield table
    yield experiments


def _leacock_chodorow(
    workspace: Workspace, pairs: list[tuple[str, str, float]], scores: np.ndarray
) -> Table:
    """How the correlation moves with the pairs used, and with the length of their paths."""
    ratings = np.array([rating for _, _, rating in pairs])

    def without(rows: list[int]) -> float:
        return pearsonr(np.delete(scores, rows), np.delete(ratings, rows)).statistic

    woodland = [row for row, pair in enumerate(pairs) if "woodland" in pair]
    table: Table = [
        ("Experiment", "Pearson"),
        ('without the pairs of "woodland"', without(woodland)),
    ]
    worst = sorted(range(len(pairs)), key=lambda row: -without([row]))[:2]
    table += [(f"without {'–'.join(pairs[row][:2])}", without([row])) for row in worst]
    edges = np.array(
        [
            workspace.similarity(a, b, words=True, measure="path", raw=True).score
            for a, b, _ in pairs
        ]
    )
    for fewer in 1, 2, 3:
        shorter = edges - fewer * np.isin(range(len(pairs)), worst)
        paths = " and ".join(f"{shorter[row]:.0f}" for row in worst)
        correlation = pearsonr(-np.log(shorter + 1), ratings).statistic
        table.append((f"those two with paths of {paths} edges", correlation))
    return table


def rated_pairs(path: Path) -> list[tuple[str, str, float]]:
    return [(a, b, float(rating)) for _, (a, b, rating) in read_table(path, naming()).rows]


def word_scores(
    workspace: Workspace, pairs: list[tuple[str, str, float]], brown: Path | dict[str, float]
) -> dict[tuple[str, str], np.ndarray]:
    """The pairs' scores in each of the published runs."""
    scores = {}
    for measure, source in PUBLISHED:
        options: dict[str, Any] = {"ic": brown, "raw": True} if source == "Brown" else {}
        scores[measure, source] = np.array(
            [
                workspace.similarity(a, b, words=True, measure=measure, **options).score
                for a, b, _ in pairs
            ]
        )
    return scores


def own_counts(path: Path, wordnet: Revision) -> dict[str, float]:
    """Pedersen's counts without their cumulation, and without the 1 that he added to each."""
    with gzip.open(path, "rt") as file:
        entries = [line.split() for line in file][1:]
    given = {int(key[:-1]): float(count) for key, count, *_ in entries if key.endswith("n")}
    uris, hierarchy = wordnet.thesaurus.uris.to_pylist(), wordnet.hierarchy
    totals = np.array([given[int(uri.rpartition("/")[2].removesuffix("-n"))] for uri in uris])
    own = np.zeros(len(uris))
    for node in np.argsort(hierarchy.hyponyms):  # a descendant on two paths is taken off once
        own[node] = totals[node] - own[hierarchy.descendants[node]].sum()
    expect("The least own count", own.min(), 1)
    expect("Totals that come back changed", (cumulated(hierarchy, own) != totals).sum(), 0)
    return {uri: count - 1 for uri, count in zip(uris, own.tolist(), strict=True) if count > 1}


def medical_pairs(bench: Bench) -> Iterator[Table]:
    table = read_table(bench.data("word-pairs/mesh-hliaoutakis.csv"), naming("score"))
    rows = [cells[2:] for _, cells in table.rows]
    with Workspace() as workspace:
        workspace.load(bench.data("thesauri/mesh.ttl.gz"))
        workspace.add_corpus(bench.data("corpora/mesh-abstracts-train.jsonl.gz"), name="medline")
        find = workspace.revision().names.find_all
        known = [row for row in rows if min(find(row[:2])) >= 0]
        first, second, rated = zip(*known, strict=True)
        ratings = list(map(float, rated))
        results: Table = [("Measure", "IC", "Pairs", "Pearson", "Spearman")]
        runs = [(measure, "") for measure in ("path", "leacock-chodorow", "wu-palmer")]
        for source in "intrinsic", "medline/manual":
            runs += [(measure, source) for measure in ("resnik", "lin", "jiang-conrath")]
        for measure, source in runs:
            scores = workspace.similarities(
                first, second, measure=measure, ic=source or "intrinsic"
            )
            correlations = (test(scores, ratings).statistic for test in (pearsonr, spearmanr))
            results.append((measure, source, f"{len(known)} of {len(rows)}", *correlations))
    yield results
