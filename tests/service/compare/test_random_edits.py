"""`diff` against a plain twin on dictionaries and sets, after random edits."""

import copy
import random

import pytest

import skoscope
from tests.support import EX, corpus_file, turtle_file

WORDS = [f"w{number}" for number in range(14)]


def random_thesaurus(rng):
    concepts = {}
    for number in range(24):
        add(rng, concepts, f"c{number:02}")
    return concepts


def add(rng, concepts, name):
    concepts[name] = {
        "parents": some(rng, [other for other in concepts if other < name], 2),
        "label": rng.choice(WORDS),
        "synonyms": some(rng, WORDS, 1),
    }


def some(rng, items, most):
    return set(rng.sample(sorted(items), min(len(items), rng.randint(0, most))))


def edited(rng, first):
    second, retired = copy.deepcopy(first), {}
    for step in range(22):
        name = rng.choice(sorted(second))
        match rng.choice(["add", "remove", "deprecate", "move", "rename", "synonym"]):
            case "add":
                add(rng, second, f"{name}n{step}")
            case "move":
                second[name]["parents"] = some(rng, [c for c in second if c < name], 2)
            case "rename":
                second[name]["label"] = rng.choice(WORDS)
            case "synonym":
                second[name]["synonyms"] ^= {rng.choice(WORDS)}
            case edit:
                del second[name]
                for concept in second.values():
                    concept["parents"].discard(name)
                if edit == "deprecate":
                    retired[name] = some(rng, [*second, *retired, *retired], 2)
    return second, retired


def turtle(concepts, retired):
    lines = []
    for name, concept in concepts.items():
        lines += [f':{name} a skos:Concept ; skos:prefLabel "{concept["label"]}"@en .']
        lines += [f':{name} skos:altLabel "{word}"@en .' for word in concept["synonyms"]]
        lines += [f":{name} skos:broader :{parent} ." for parent in concept["parents"]]
    for name, replacements in retired.items():
        lines += [f":{name} a skos:Concept ; owl:deprecated true ."]
        lines += [f":{name} dct:isReplacedBy :{other} ." for other in replacements]
    return "\n".join(lines)


def labels(concept):
    return {("preferred", concept["label"])} | {("alternative", w) for w in concept["synonyms"]}


def advice(name, first, second, retired):
    reached = {name}
    for _ in retired:
        reached |= {other for known in reached for other in retired.get(known, ())}
    if found := reached & second.keys():
        return "replacement", found

    def holders(concepts):
        word = first[name]["label"]
        return {c for c in concepts if word in {concepts[c]["label"], *concepts[c]["synonyms"]}}

    if found := holders(second) - holders(first):
        return "label", found
    level = {name}
    while level := {parent for concept in level for parent in first[concept]["parents"]}:
        if found := level & second.keys():
            return "ancestor", found
    return "none", set()


def siblings(name, concepts):
    if name not in concepts:
        return set()
    parents = concepts[name]["parents"]
    return {name} | {other for other in concepts if concepts[other]["parents"] & parents}


def short(concept):
    return concept.uri.removeprefix(EX)


def names(concepts):
    return set(map(short, concepts))


def worded(wordings):
    return {(wording.kind, wording.text) for wording in wordings}


@pytest.mark.parametrize("seed", range(8))
def test_every_list_is_the_twins(seed, tmp_path):
    rng = random.Random(seed)
    first = random_thesaurus(rng)
    second, retired = edited(rng, first)
    subjects = [some(rng, first, 3) for _ in range(30)]
    result = skoscope.Workspace().diff(
        turtle_file(tmp_path, turtle(first, {}), "first.ttl"),
        turtle_file(tmp_path, turtle(second, retired), "second.ttl"),
        corpus=corpus_file(tmp_path, [("text", chosen) for chosen in subjects]),
        limit=100,
    )

    kept, gone = first.keys() & second.keys(), first.keys() - second.keys()
    assert names(result.added) == second.keys() - first.keys()
    assert names(result.removed) == gone - retired.keys()
    assert {short(c): names(c.replacements) for c in result.deprecated} == {
        name: retired[name] for name in gone & retired.keys()
    }
    parents = {name: (first[name]["parents"], second[name]["parents"]) for name in kept}
    moved = {name: pair for name, pair in parents.items() if pair[0] != pair[1]}
    assert {short(c): (names(c.before), names(c.after)) for c in result.moved} == moved
    words = {name: (labels(first[name]), labels(second[name])) for name in kept}
    assert {short(c): (worded(c.before), worded(c.after)) for c in result.relabelled} == {
        name: (a - b, b - a) for name, (a, b) in words.items() if a != b
    }

    advised = {name: advice(name, first, second, retired) for name in gone}
    dropped = [*result.removed, *result.deprecated]
    assert {short(c): (c.basis, names(c.reassign_to)) for c in dropped} == advised
    assert sorted((a.document_id, short(a), a.basis) for a in result.affected) == sorted(
        (f"d{number}", name, advised[name][0])
        for number, chosen in enumerate(subjects)
        for name in chosen & gone
    )
    [impact] = result.impact
    assert impact.affected == sum(bool(chosen & gone) for chosen in subjects)
    assert impact.left_without_subject == sum(
        bool(chosen) and chosen <= gone for chosen in subjects
    )
    assert impact.with_moved_subject == sum(bool(chosen & moved.keys()) for chosen in subjects)

    near = {name: (siblings(name, first), siblings(name, second)) for name in first | second}
    local = {name: len(a & b) / len(a | b) for name, (a, b) in near.items()}
    assert result.similarity == pytest.approx(sum(local.values()) / len(local))
    assert {c.term.removeprefix(EX): c.similarity for c in result.deviations} == pytest.approx(
        {name: local[name] for name in kept if local[name] < 1}
    )
