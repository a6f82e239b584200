"""The pairs of thesauri that the weights are fitted on. None is from the OAEI."""

import random
from collections.abc import Iterator
from dataclasses import dataclass, replace
from zlib import crc32

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from benchmarks.harness import Bench
from skoscope import Workspace
from skoscope.indexing.alignment.sides import Side, Sides
from skoscope.loaders.mappings import read_mappings
from skoscope.model.thesaurus import LabelKind, Thesaurus
from skoscope.service.state.revision import Revision

FILES = {
    "stw": "stw.ttl.gz",
    "gnd": "gnd-tib.ttl.gz",
    "diabolo": "genre-diabolo.ttl",
    "iaml": "genre-iaml.ttl",
    "mesh": "mesh.ttl.gz",
    "agrovoc": "agrovoc-en.rdf.gz",
    "uat": "uat-5.0.0.rdf.gz",
    "pato": "pato.obo",
}
STW_GND = "alignment/stw-gnd/reference.tsv.gz"
DOREMUS = "thesauri/genres_iaml_diabolo.ttl"

_SPLITS = (  # the thesaurus, its languages, how many concepts, and the shares that each side gets
    ("mesh", "en", "en", 2500, 0.75, 0.8),
    ("mesh", "en", "en", 2500, 0.4, 0.5),
    ("mesh", "en", "en", 1500, 0.8, 0.6),
    ("agrovoc", "en", "en", 2500, 0.6, 0.6),
    ("uat", "en", "en", 2000, 0.7, 0.7),
    ("pato", "en", "en", 1700, 0.7, 0.7),
    ("stw", "en", "en", 2000, 0.3, 0.3),
    ("stw", "de", "de", 2000, 0.15, 0.4),
    ("stw", "de", "en", 1200, 0.7, 0.7),
    ("stw", "en", "de", 3000, 0.25, 0.15),
    ("stw", "de", "en", 5000, 0.2, 0.06),
)
_RENAMED, _CROSS_REFERENCED, _IMPLIED = 0.5, 0.35, 0.25
_LINKS_LOST, _LINKS_MOVED = 0.25, 0.25


@dataclass(frozen=True, eq=False)
class Task:
    name: str
    sides: Sides
    right: set[tuple[str, str]]
    weight: float = 1
    halved: bool = False
    """Whether only the concepts of `in_fitting_half` may be learnt from."""


def in_fitting_half(uri: str) -> bool:
    return crc32(f"1 {uri}".encode()) >> 16 & 1 == 0


def loaded(bench: Bench, workspace: Workspace, name: str) -> Revision:
    if name not in workspace.record.thesauri():
        workspace.load(bench.data(f"thesauri/{FILES[name]}"), name=name)
    return workspace.revision(name)


def fitting_tasks(bench: Bench, workspace: Workspace) -> Iterator[Task]:
    def thesaurus(name: str) -> Thesaurus:
        return loaded(bench, workspace, name).thesaurus

    def exact(file: str, first: Thesaurus) -> set[tuple[str, str]]:
        found, own = read_mappings(bench.data(file)).mappings, set(first.uris.to_pylist())
        pairs = [(m.first.uri, m.second.uri) for m in found if m.relation == "exactMatch"]
        return {pair if pair[0] in own else pair[::-1] for pair in pairs}

    stw, gnd, diabolo, iaml = map(thesaurus, ("stw", "gnd", "diabolo", "iaml"))
    half = {pair for pair in exact(STW_GND, stw) if in_fitting_half(pair[0])}
    yield Task("STW, GND", _sides(stw, gnd), half, halved=True)
    yield Task("STW in English, GND", _sides(_without(stw, "de"), gnd), half, 0.3, halved=True)
    genres = exact(DOREMUS, diabolo)
    yield Task("DOREMUS", _sides(diabolo, iaml), genres, 3)
    yield Task("DOREMUS, half in French", _sides(diabolo, _without(iaml, "fr")), genres)
    for seed, (name, *plan) in enumerate(_SPLITS):
        yield _split(name, loaded(bench, workspace, name), random.Random(seed), *plan)


def _sides(first: Thesaurus, second: Thesaurus) -> Sides:
    return Sides(Side(first), Side(second))


def _without(thesaurus: Thesaurus, language: str) -> Thesaurus:
    labels = thesaurus.labels
    return replace(thesaurus, labels=labels.filter(pc.not_equal(labels["language"], language)))


def _split(
    name: str,
    revision: Revision,
    chance: random.Random,
    language: str,
    other_language: str,
    size: int,
    *shares: float,
) -> Task:
    """Two thesauri from some branches of one. They differ in concepts, labels and links."""
    concepts = _branches(revision, chance, size)
    kept = [[concept for concept in concepts if chance.random() < share] for share in shares]
    texts: dict[tuple[int, str], list[str]] = {}
    table = revision.thesaurus.labels
    table = table.filter(pc.is_in(table["concept"], pa.array(concepts))).sort_by("kind")
    for row in table.to_pylist():
        if row["kind"] == LabelKind.PREFERRED or "," not in row["text"]:  # no mere inversions
            texts.setdefault((row["concept"], row["language"]), []).append(row["text"])
    labels: tuple[dict[int, list[str]], ...] = {}, {}
    for concept in concepts:
        own, theirs = (texts.get((concept, code), []) for code in (language, other_language))
        if language == other_language:
            own, theirs = _divided(own, chance)
        else:
            own, theirs = (each[: chance.choice([1, 1, 3])] for each in (own, theirs))
        labels[0][concept], labels[1][concept] = own, theirs
    if language == other_language:
        _shorten(labels[1], revision, chance)
    if language == other_language == "en":
        labels[1].update({c: _other_number(t) for c, t in labels[1].items() if c % 5 == 0})
    parts = zip(kept, labels, (language, other_language), "ab", strict=True)
    sides = _sides(*(_part(revision, chance, *part) for part in parts))
    right = {(f"a:{concept:06}", f"b:{concept:06}") for concept in set(kept[0]) & set(kept[1])}
    return Task(f"{name} {language}-{other_language} {shares}", sides, right, 0.6)


def _branches(revision: Revision, chance: random.Random, size: int) -> list[int]:
    hierarchy, found = revision.hierarchy, set[int]()
    roots = np.flatnonzero((hierarchy.hyponyms >= 20) & (hierarchy.hyponyms <= size // 2)).tolist()
    for root in chance.sample(roots, len(roots)):
        if len(found) < size:
            found.update(hierarchy.descendants[root].tolist())
    return sorted(found)


def _divided(texts: list[str], chance: random.Random) -> tuple[list[str], list[str]]:
    """The preferred label comes first, before and after."""
    own, theirs, rest = texts[:1], texts[:1], chance.sample(texts[1:], len(texts[1:]))
    if rest and chance.random() < _RENAMED:
        theirs = [rest.pop()]
        if chance.random() < _CROSS_REFERENCED:
            own += theirs
    for text in rest[:6]:
        chance.choice([own, own, theirs, []]).append(text)
    return own, theirs


def _other_number(texts: list[str]) -> list[str]:
    """The plural for the singular and the reverse, roughly: thesauri differ in which they use."""
    return [text[:-1] if text.endswith("s") else text + "s" * text[-3:].islower() for text in texts]


def _shorten(labels: dict[int, list[str]], revision: Revision, chance: random.Random) -> None:
    """Below some concepts, leave out the last word of their label, as "ballet" is under "music"."""
    heads = {concept: texts[0].split()[-1].lower() for concept, texts in labels.items() if texts}
    implied = {head for head in sorted(set(heads.values())) if chance.random() < _IMPLIED}
    for concept, texts in labels.items():
        above = {heads.get(node) for node in revision.hierarchy.parents[concept].tolist()}
        *start, last = texts[0].split() if texts else [""]
        if start and last.lower() in implied & above:
            labels[concept] = [" ".join(start)]


def _part(
    revision: Revision,
    chance: random.Random,
    concepts: list[int],
    labels: dict[int, list[str]],
    language: str,
    prefix: str,
) -> Thesaurus:
    whole, numbers = revision.thesaurus, {concept: at for at, concept in enumerate(concepts)}
    links = []
    for concept in concepts:
        distances = revision.hierarchy.distances(concept)
        above = sorted((up, node) for node, up in distances.items() if up and node in numbers)
        if above and (lot := chance.random()) > _LINKS_LOST:
            moved = lot < _LINKS_LOST + _LINKS_MOVED
            target = chance.choice([chance.choice(above)[1], chance.choice(concepts)])
            links.append(
                {"concept": numbers[concept], "target": numbers[target if moved else above[0][1]]}
            )
    rows = [
        {"concept": at, "kind": min(rank, 1), "text": text, "tag": language, "language": language}
        for concept, at in numbers.items()
        for rank, text in enumerate(labels[concept])
    ]
    uris = [f"{prefix}:{concept:06}" for concept in concepts]
    return replace(
        whole,
        concepts=pa.table({"uri": uris, "assignable": whole.assignable[concepts]}),
        labels=pa.Table.from_pylist(rows, whole.labels.schema),
        broader=pa.Table.from_pylist(links, whole.broader.schema),
        **{name: getattr(whole, name)[:0] for name in ("related", "notes", "mappings")},
    )
