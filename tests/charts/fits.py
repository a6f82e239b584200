"""Fits over any hierarchy, made without a graph engine."""

from dataclasses import replace

import numpy as np

from skoscope.model.arrays import Rows, offsets_of
from skoscope.model.concept_map import ConceptMap, Scale
from skoscope.model.evaluation import DocumentScores, Evaluation
from skoscope.model.findings import Disagreement, Evidence, Finding, Passage, Words
from skoscope.model.fit import Agreement, Coverage, Fit
from skoscope.model.hierarchy import Hierarchy

SURPRISE = Scale("surprise", "bits", True, "more frequent", "as expected", "rarer")


def rows(lists):
    values = np.array([value for row in lists for value in row], np.int32)
    return Rows(offsets_of(np.array([len(row) for row in lists])), values)


def hierarchy_of(parents):
    """`parents[i]` lists node i's parents, which all come before it."""
    ups = []
    for node, above in enumerate(parents):
        up = {node: 0}
        for parent in above:
            for subsumer, edges in ups[parent].items():
                up[subsumer] = min(edges + 1, up.get(subsumer, edges + 1))
        ups.append(up)
    hyponyms = np.bincount([subsumer for up in ups for subsumer in up]) - 1
    subsumers = [sorted(up, key=hyponyms.__getitem__, reverse=True) for up in ups]
    return Hierarchy(
        concepts=len(parents),
        parents=rows(parents),
        subsumers=rows(subsumers),
        up=np.array([up[s] for up, row in zip(ups, subsumers, strict=True) for s in row]),
        depth=np.array([up[0] for up in ups]),
        hyponyms=hyponyms,
    )


def diamonds(count):
    parents = [[]]
    for top in range(0, 3 * count, 3):
        parents += [[top], [top], [top + 1, top + 2]]
    return parents


def chain(length):
    return [[], *([node] for node in range(length - 1))]


def fan(children):
    return [[], *[[0]] * children]


def fit_of(parents, labels=None, uris=None, values=None, evidence=None):
    """A fit in which the last node is the one overused concept."""
    nodes = range(len(parents))
    labels = labels or [f"concept {node}" for node in nodes]
    uris = uris or [f"https://example.org/{node}" for node in nodes]
    values = np.linspace(2, -2, len(nodes)) if values is None else np.array(values, float)
    figures = {"Documents": np.arange(len(nodes)) * 10.0}
    found = {nodes[-1]: evidence} if evidence else {}
    return Fit(
        thesaurus=labels[0],
        corpus="letters",
        language="en",
        concepts=len(nodes),
        documents=1200,
        annotations=3400,
        topic_coverage=0.47,
        topic_coverage_interval=(0.44, 0.5),
        suitability=1.25,
        suitability_by_chance=0.31,
        coverage=Coverage(len(nodes), 1, 1 / len(nodes), 12, 0.01),
        evaluation=None,
        overused=(Finding(uris[-1], labels[-1], -2.0, 40, 9.5, evidence),),
        underused=(),
        indexer_adds=(),
        indexer_misses=(),
        summary=("A sentence.",),
        warnings=(),
        map=ConceptMap(
            hierarchy_of(parents),
            uris,
            labels,
            list(range(len(uris))),
            values,
            SURPRISE,
            figures,
            found,
        ),
    )


def evaluated(fit, exact, lin, name="document"):
    """The fit with these (precision, recall) pairs for its documents."""

    def evaluation(measure, pairs):
        precision, recall = np.array(pairs, float).T
        means = (precision.mean(), recall.mean(), 0.5)
        scores = DocumentScores([name] * len(precision), precision, recall)
        return Evaluation(measure, len(precision), 0, *means, *means, 0.5, 0.5, scores)

    (concept,) = fit.overused
    return replace(
        fit,
        evaluation=Agreement(evaluation("exact", exact), evaluation("lin", lin)),
        indexer_adds=(Disagreement(concept.uri, concept.label, 40, 3, 2, concept.evidence),),
    )


def library():
    """Mercury is both a planet and a metal. Only the Sciences are rare, and only it is frequent."""
    concepts = {
        "Everything": [],
        "Sciences": [0],
        "Arts": [0],
        "Planets": [1],
        "Metals": [1],
        "Décor": [2],
        "Mars": [3],
        "Venus": [3],
        "Tin": [4],
        "Mercury": [3, 4],
    }
    passage = Passage("letter-7", "a drop of ", "quicksilver", " rolled away")
    return fit_of(
        list(concepts.values()),
        labels=list(concepts),
        values=[0, 2, 0, 0, 0, 0, 0, 0, 0, -2],
        evidence=Evidence((Words("quicksilver", 31),), (passage,)),
    )
