import json
import random
from itertools import count

import pytest

from skoscope import Workspace
from skoscope.service.alignment.matching import align_revisions
from skoscope.service.likeness import load_encoder

PREFIXES = """
@prefix : <http://www.w3.org/2004/02/skos/core#> . @prefix x: <http://x.example/> .
@prefix a: <http://a.example/> . @prefix b: <http://b.example/> .
@prefix obo: <http://www.geneontology.org/formats/oboInOwl#> .
"""


def concepts(side, *lines, tag="@en"):
    """Each line is `id label`, and may go on with `; more Turtle`."""
    turtle = ""
    for line in lines:
        head, _, more = line.partition(";")
        name, label = head.strip().split(" ", 1)
        turtle += f'{side}:{name} a :Concept ; :prefLabel "{label}"{tag} ; {more} .\n'
    return turtle


@pytest.fixture
def workspace():
    with Workspace() as workspace:
        yield workspace


@pytest.fixture
def loaded(workspace, tmp_path):
    numbers = count()

    def load(turtle):
        path = tmp_path / f"t{next(numbers)}.ttl"
        path.write_text(PREFIXES + turtle)
        return workspace.revision(workspace.load(path).name)

    return load


@pytest.fixture
def aligned(workspace, loaded):
    def align(own, theirs, tags=("@en", "@en"), **options):
        first = loaded(concepts("a", *own, tag=tags[0]))
        second = loaded(concepts("b", *theirs, tag=tags[1]))
        return align_revisions(workspace, first, second, **options)

    return align


def short(result, *relations):
    return {
        f"{m.first.uri.rpartition('/')[2]} {m.relation} {m.second.uri.rpartition('/')[2]}"
        for m in result.mappings
        if not relations or m.relation in relations
    }


@pytest.mark.parametrize(
    ("own", "theirs", "tags"),
    [
        ("Labour markets", "labor market", ("@en", "@en")),
        ("Heart, diseases of the", "heart disease", ("@en", "@en")),
        ("Upper_Jaw_Bone", "upper jawbone", ("", "@en")),
        ("Second World War", "World War II", ("@en", "@en")),
        ("Soziale Bewegungen", "Soziale Bewegung", ("@de", "")),
        ("bourree", "bourrée", ("@fr", "@it")),
        ("Produktionspotenzial", "Produktionspotential", ("@de", "@de")),
        ("图书馆", "图书馆", ("@zh", "@zh")),
    ],
)
def test_a_label_matches_in_another_form(aligned, own, theirs, tags):
    assert short(aligned([f"1 {own}", "2 Quartz"], [f"1 {theirs}", "2 Yoga"], tags)) == {
        "1 exactMatch 1"
    }


@pytest.mark.parametrize(
    ("own", "theirs"),
    [
        ("Vitamin A deficiency", "Vitamin E deficiency"),
        ("Henry VII", "Henry VIII"),
        ("C++", "C"),
        ("Stratified rock", "Unstratified rock"),
        ("???", "!!!"),
    ],
)
def test_a_small_difference_can_make_another_concept(aligned, own, theirs):
    assert not short(aligned([f"1 {own}", "2 Quartz"], [f"1 {theirs}", "2 Yoga"]), "exactMatch")


def test_a_qualifier_picks_the_homonym_and_the_other_is_the_runner_up(aligned):
    result = aligned(
        ["1 Bass; :broader a:2", "2 Fish"], ["m Bass (Music)", "f Bass (Fish)", "2 Fishes"]
    )
    assert short(result) == {"1 exactMatch f", "2 exactMatch 2"}
    [bass] = [m for m in result.mappings if m.first.label == "Bass"]
    assert bass.evidence[0] == (
        'A\'s preferred label "Bass" and B\'s preferred label "Bass (Fish)" are the same, '
        "apart from what is in brackets."
    )
    assert bass.runners_up[0].second.label == "Bass (Music)"
    assert bass.score + bass.runners_up[0].score <= 1


def test_neighbours_tell_namesakes_apart(aligned):
    result = aligned(
        ["p Planets", "m Metals", "1 Mercury; :broader a:p", "2 Mercury; :broader a:m"],
        ["p Planets", "m Metals", "1 Mercury; :broader b:m", "2 Mercury; :broader b:p"],
    )
    assert {"1 exactMatch 2", "2 exactMatch 1"} <= short(result)
    evidence = {sentence for m in result.mappings for sentence in m.evidence}
    assert 'Both are below a concept that matches: "Planets".' in evidence


def test_definitions_tell_namesakes_apart(aligned):
    bird, machine = ':definition "A tall wading bird"@en', ':definition "A machine for lifting"@en'
    result = aligned([f"1 Crane; {bird}"], [f"1 Crane; {machine}", f"2 Crane; {bird}"])
    assert short(result, "exactMatch") == {"1 exactMatch 2"}
    assert "Their definitions are similar." in result.mappings[0].evidence


def test_a_third_vocabulary_joins_concepts_whose_labels_have_nothing_in_common(aligned):
    result = aligned(
        ["1 Dogs; :exactMatch x:7", "2 Cats"], ["1 Koirat; :exactMatch x:7"], ("@en", "@fi")
    )
    assert short(result) == {"1 exactMatch 1"}
    assert result.mappings[0].score >= 0.9
    assert "Both are mapped to http://x.example/7." in result.mappings[0].evidence
    assert "share no language" in result.warnings[0]


def test_documents_with_subjects_from_both_join_concepts(workspace, loaded, tmp_path):
    first = loaded(concepts("a", "0 Dogs", "1 Cats", "2 Owls"))
    second = loaded(concepts("b", "0 Hounds", "1 Felines", "2 Strigiformes"))
    assert not align_revisions(workspace, first, second).mappings
    records = (
        {"id": f"d{n}", "text": "Text.", "subjects": [f"http://{s}.example/{n % 3}" for s in "ab"]}
        for n in range(60)
    )
    (tmp_path / "pets.jsonl").write_text("\n".join(map(json.dumps, records)))
    workspace.add_corpus(tmp_path / "pets.jsonl", thesaurus=first.name)
    result = align_revisions(workspace, first, second)
    assert short(result) == {f"{n} exactMatch {n}" for n in range(3)}
    assert any("20 documents have both" in each for each in result.mappings[0].evidence)


def test_a_substitution_is_learnt_from_the_synonyms_of_other_concepts(aligned):
    parts = "artery", "vein", "cortex"
    known = [f'{part} Renal {part}; :altLabel "Kidney {part}"@en' for part in parts]
    result = aligned([*known, "1 Renal capsule"], ["1 Kidney capsule", "2 Renal calyx"])
    assert short(result, "exactMatch") == {"1 exactMatch 1"}


def test_the_relations_are_told_apart(aligned):
    result = aligned(
        [
            '1 Cherries; :altLabel "Sour cherries"@en ; obo:hasBroadSynonym "Drupes"@en',
            "2 Maraschino; :broader a:1",
            '3 Plums; obo:hasBroadSynonym "Stone fruit"@en',
            '4 Ports; :altLabel "Harbours"@en',
            '5 Harbours; :altLabel "Ports"@en',
        ],
        ["1 Cherries", "s Sour cherries", "f Stone fruit", 'h Harbours; :altLabel "Ports"@en'],
    )
    assert short(result) == {
        "1 exactMatch 1",
        "1 narrowMatch s",
        "2 broadMatch 1",
        "3 broadMatch f",
        "5 exactMatch h",
        "4 closeMatch h",
    }
    assert result.counts == {"exactMatch": 2, "closeMatch": 1, "broadMatch": 2, "narrowMatch": 1}


def test_hierarchies_that_contradict_each_other_get_a_close_match(aligned):
    result = aligned(["1 Ethics; :broader a:2", "2 Morals"], ["1 Ethics", "2 Morals; :broader b:1"])
    assert sorted(m.relation for m in result.mappings) == ["closeMatch", "exactMatch"]


def test_mappings_that_are_there_stand_unless_the_start_is_afresh(aligned):
    sides = ["1 Dogs; :exactMatch b:2", "3 Owls"], ["1 Dogs", "2 Hounds", "3 Owls; :broadMatch a:3"]
    kept, afresh = aligned(*sides), aligned(*sides, afresh=True)
    assert (short(kept), kept.existing) == (set(), 2)
    assert (short(afresh), afresh.existing) == ({"1 exactMatch 1", "3 exactMatch 3"}, 0)


def test_a_rejection_gives_the_runner_up_its_turn(aligned):
    rejected = [("http://a.example/1", "exactMatch", "http://b.example/1")]
    result = aligned(["1 Harbour"], ["1 Harbour", "2 Harbours"], rejected=rejected)
    assert short(result) == {"1 exactMatch 2"}


def test_a_concept_is_not_mapped_to_itself(workspace, loaded):
    revision = loaded(concepts("a", "1 Dogs", "2 Dog; :broader a:1"))
    result = align_revisions(workspace, revision, revision)
    assert not result.mappings
    assert "2 concepts under the same URI" in result.warnings[0]


def test_concepts_without_labels_go_by_their_uris_or_by_nothing(workspace, loaded):
    named = loaded("a:SteamEngine a :Concept . a:c17 a :Concept .")
    nameless, other = loaded("x:1 a :Concept ."), loaded(concepts("b", "1 Steam engines"))
    assert short(align_revisions(workspace, named, other)) == {"SteamEngine exactMatch 1"}
    for pair in (nameless, other), (other, nameless), (nameless, loaded("b:2 a :Concept .")):
        assert not align_revisions(workspace, *pair).mappings


def test_embeddings_match_across_languages(aligned, embedding_model):
    result = aligned(
        ["1 Unemployment", "2 Agriculture", "3 Railway", "4 Violin"],
        ["1 Arbeitslosigkeit", "2 Landwirtschaft", "3 Eisenbahn", "5 Gletscher"],
        ("@en", "@de"),
        encoder=load_encoder(embedding_model),
    )
    assert short(result) == {f"{n} exactMatch {n}" for n in (1, 2, 3)}
    assert not result.warnings


def closure(links):
    links = set(links)
    while more := {(a, d) for a, b in links for c, d in links if b == c} - links:
        links |= more
    return links


def faults(triples):
    """Worked out from the SKOS Reference, by brute force."""

    def stated(*relations, turned=False):
        return {(b, a) if turned else (a, b) for a, r, b in triples if r in relations}

    same = closure(stated("exactMatch") | stated("exactMatch", turned=True))
    up = stated("broader", "broadMatch") | stated("narrowMatch", turned=True)
    related = stated("related", "relatedMatch") | stated("related", "relatedMatch", turned=True)
    reached = closure(up | same)
    return (
        {("S46", *pair) for pair in same & stated("broadMatch", "narrowMatch", "relatedMatch")}
        | {("S27", *pair) for pair in closure(up) & related}
        | {("cycle", a, b) for a, b in up if (b, a) in reached}
        | {("merged", a, b) for a, b in same if a != b and a[0] == b[0] != "x"}
    )


@pytest.mark.parametrize("seed", range(8))
def test_no_result_makes_a_cycle_or_breaks_integrity(aligned, seed):
    chance = random.Random(seed)
    words = ["apple", "birch", "cedar", "daisy", "elder", "fern", "gorse", "hazel", "iris", "kale"]
    matches = "exactMatch", "broadMatch", "narrowMatch", "relatedMatch"
    triples, sides = set(), []
    for side, other in "ab", "ba":
        lines = []
        for n, label in enumerate(chance.sample(words, 9)):
            links = [("broader", f"{side}:{chance.randrange(n)}")] if n else []
            links.append(("related", f"{side}:{chance.randrange(9)}"))
            links.append((chance.choice(matches), f"{chance.choice([other, 'x', 'x'])}:{n // 2}"))
            more = [f':altLabel "{chance.choice([w for w in words if w != label])}"@en']
            for relation, target in chance.sample(links, 2):
                if not faults(triples | {triple := (f"{side}:{n}", relation, target)}):
                    triples.add(triple)
                    more.append(f":{relation} {target}")
            lines.append(f"{n} {label}; {' ; '.join(more)}")
        sides.append(lines)
    proposed = [each.split() for each in short(aligned(*sides, min_score=0))]
    assert proposed
    assert not faults(triples | {(f"a:{a}", relation, f"b:{b}") for a, relation, b in proposed})
