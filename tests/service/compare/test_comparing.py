"""Sides, alignments, restrictions and outputs."""

import csv
from pathlib import Path

import pytest

from skoscope.loaders.classes import classified
from skoscope.service.clusters.stored_clusterings import ClusteringInfo, keep_clustering
from skoscope.service.compare.classifications.sides import classification_of
from tests.support import ANIMALS, EX, PREFIXES, thesaurus_of, turtle_file, turtle_of, workspace_of

FIRST, SECOND = "a,b,c\nc,d,e\nd,f,g\n", "b,h\nc,d,e\nf,g\n"
PETS = """
:pet skos:prefLabel "pet"@en, "Haustier"@de ; a skos:Concept .
:dog skos:prefLabel "dog"@en, "Hund"@de ; skos:altLabel "hound"@en ; skos:broader :pet .
:cat skos:prefLabel "house cat"@en, "Katze"@de ; skos:broader :pet ; skos:related :fish .
:fish skos:prefLabel "fish"@en, "Fisch"@de ; skos:broader :pet .
"""
OTHER_PETS = """
:x skos:prefLabel "Pet"@en ; a skos:Concept .
:y skos:prefLabel "Hound"@en ; skos:broader :x ; skos:exactMatch :dog .
:z skos:prefLabel "House Cat"@en ; skos:broader :x .
"""


def saved(name, text):
    Path(name).write_text(text, encoding="utf-8")
    return name


@pytest.fixture
def compare(run):
    return lambda *arguments: run("compare", *arguments, "--format", "json").json


@pytest.fixture
def example(run):
    return saved("first.txt", FIRST), saved("second.txt", SECOND)


def local(result):
    return {term["label"]: term["similarity"] for term in result["terms"]}


def test_terms_are_ranked_with_the_neighbours_they_gained_and_lost(compare, example):
    result = compare(*example)
    assert (result["similarity"], result["distance"]) == pytest.approx((227 / 480, 253 / 480))
    assert [term["term"] for term in result["terms"]] == list("ahbcdfge")
    changes = [
        (t["side"], t["gained"], t["lost"], t["gained_count"], t["lost_count"])
        for t in result["terms"][:3]
    ]
    assert changes == [
        ("first", [], ["b", "c"], 0, 2),
        ("second", ["b"], [], 1, 0),
        ("both", ["h"], ["a", "c"], 1, 2),
    ]
    assert sorted(path.name for path in Path().iterdir()) == list(example)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("tabs.txt", "b\th\r\n\r\nc\td\te\r\nf\tg\t\r\n"),
        ("mixed.txt", 'b, h\nc\td\te\n"f","g"'),
        ("semicolons.txt", "b; h\nc; d; e\nf; g"),
        ("table.csv", "Class;Term\n1;b\n2;c\n1;h\n2;d\n2;e\n3;f\n3;g\n3;g"),
        ("table.txt", "term\tclass\nb\t1\nh\t1\nc\t2\nd\t2\ne\t2\nf\t3\ng\t3"),
        ("network.csv", "weight,source,target\n1,b,h\n1,c,d\n1,e,d\n1,c,e\n1,f,g"),
        ("network.txt", "term1\tterm2\tweight\nb\th\t1\nc\td\t1\ne\td\t1\nc\te\t1\nf\tg\t1"),
        ("bare.tsv", "b\th\t0.5\nc\td\t1\ne\td\t1\nc\te\t1\nf\tg\t1"),
        ("rows.csv", SECOND),
        ("pasted.txt", f"```text\n{SECOND}```\n"),
        ("pasted.csv", "```csv\nterm,class\nb,1\nh,1\nc,2\nd,2\ne,2\nf,3\ng,3\n```"),
    ],
)
def test_every_layout_gives_the_same_side(compare, example, name, text):
    assert compare(example[1], saved(name, text))["distance"] == 0


def test_a_network_does_not_join_the_neighbours_of_a_neighbour(compare):
    result = compare(saved("n.csv", "from,to\na,b\nb,c"), saved("c.txt", "a,b,c"))
    assert local(result) == {"a": 2 / 3, "b": 1, "c": 2 / 3}
    assert result["first"]["kind"] == "network"


def test_classes_spelt_nearly_alike_are_pointed_out(compare, example):
    result = compare(example[0], saved("c.csv", "term,class\na,Pets\nb,pets\nc,"))
    assert result["second"]["classes"] == 3
    assert '"Pets" and "pets"' in result["warnings"][0]


def test_commas_stay_in_the_terms_of_a_file_with_tabs(compare):
    name = saved("c.txt", "Acids, Acyclic\tSalts\nAnemia, Aplastic\n")
    assert set(local(compare(name, name))) == {"Acids, Acyclic", "Salts", "Anemia, Aplastic"}


def test_only_the_terms_asked_for_count_and_unknown_ones_are_named(compare, example):
    for option in ("--terms", "b, e,zebra"), ("--queries", saved("q.txt", "B zebra\ne? b\n")):
        result = compare(*example, *option)
        assert (result["similarity"], result["unknown"]) == (5 / 8, ["zebra"])
        assert local(result) == {"b": 1 / 4, "e": 1}


def test_sides_without_a_common_term_get_a_hint(compare, example):
    result = compare(example[0], saved("other.txt", "x,y"))
    assert result["distance"] == 1
    assert "--align label" in result["warnings"][0]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["empty.txt"], "has no terms"),
        (["header.csv"], "has no terms"),
        (["absent.txt"], "neither a file nor"),
        (["second.txt", "--terms", "zebra"], "Neither side has any"),
        (["second.txt", "--classes", "cousins"], "siblings, synonyms"),
        (["second.txt", "--align", "label", "--mappings", "header.csv"], "one way"),
        (["header.csv", "--out", "header.csv"], "would be overwritten"),
    ],
)
def test_a_mistake_is_named(run, example, arguments, message):
    saved("empty.txt", "\n")
    saved("header.csv", "term,class\n")
    outcome = run("compare", example[0], *arguments)
    assert outcome.status == 2
    assert message in outcome.err


def classes_of(turtle, *options):
    found = classification_of(thesaurus_of(turtle), *options)
    terms = [term.removeprefix(EX) for term in found.terms.to_pylist()]
    rows = (found.classes[row] for row in range(len(found.classes)))
    return sorted(" ".join(sorted(terms[term] for term in row)) for row in rows)


def test_what_a_class_of_a_thesaurus_is():
    animals = turtle_of(ANIMALS)
    assert classes_of(animals) == ["bird mammal pet", "cat dog parrot", "cat dog whale", "parrot"]
    branches = ["bird parrot", "cat dog mammal whale", "cat dog parrot pet"]
    assert classes_of(animals, "branches") == branches
    assert classes_of(PETS, "linked") == ["cat fish", "cat pet", "dog pet", "fish pet"]
    assert classes_of(PETS, "synonyms", "en") == ["dog hound", "fish", "house cat", "pet"]
    assert classes_of(turtle_of({"a": [], "b": []})) == []


def test_two_revisions(tmp_path):
    with workspace_of(turtle_of(ANIMALS)) as workspace:
        workspace.load(turtle_file(tmp_path, turtle_of(ANIMALS | {"whale": ["bird"]})))
        whale = workspace.compare("thesaurus@1", "thesaurus").terms[0]
    assert (whale.term, whale.similarity) == (EX + "whale", 1 / 4)
    assert (whale.gained, whale.lost) == (["parrot"], ["cat", "dog"])


def test_a_stored_clustering_of_concepts_is_shown_by_their_labels():
    with workspace_of(PETS) as workspace:
        for name, names in ("two", ["dog", "cat"]), ("three", ["dog", "cat", "fish"]):
            info = ClusteringInfo(name, "corpus", "cliques", "dice", 0.5, len(names), 1)
            keep_clustering(workspace, info, classified([[EX + n for n in names]]), False)
        result = workspace.compare("two", "three", terms=["house cat"])
        assert [(term.label, term.gained) for term in result.terms] == [("house cat", ["fish"])]
        assert workspace.compare("three", "thesaurus").similarity == 3 / 4


def test_two_thesauri_are_aligned_by_label_or_by_mappings(compare):
    sides = saved("a.ttl", PREFIXES + PETS), saved("b.ttl", PREFIXES + OTHER_PETS)
    by_label = {"Pet": 1, "Hound": 2 / 3, "House Cat": 2 / 3, "fish": 0}
    assert local(compare(*sides, "--align", "label")) == by_label
    assert local(compare(*sides, "--align", "mappings"))["Hound"] == 1 / 4
    turtle = ":pet skos:exactMatch :x . :z skos:closeMatch :cat ; skos:broadMatch :fish ."
    sssom = (
        f'#curie_map:\n#  ex: "{EX}"\nsubject_id\tpredicate_id\tobject_id\n'
        "ex:z\tskos:broadMatch\tex:fish\nex:pet\tskos:exactMatch\tex:x\n"
        "ex:z\tskos:closeMatch\tex:cat\n"
    )
    for mappings in saved("m.ttl", PREFIXES + turtle), saved("m.sssom.tsv", sssom):
        assert local(compare(*sides, "--mappings", mappings)) == by_label


def test_terms_in_a_file_name_a_thesaurus_s_concepts(compare):
    sides = saved("a.csv", "term,broader\npet,\ndog,pet\nhouse cat,pet"), saved("b.txt", "Dog\npet")
    assert local(compare(*sides)) == {"pet": 1, "dog": 1 / 2, "house cat": 0}
    asked = compare(*sides, "--queries", saved("q.csv", "count,query\n3,my House-Cat"))
    assert (local(asked), asked["unknown"]) == ({"house cat": 0}, ["my"])


def test_two_languages_are_aligned_by_a_word_list_or_a_thesaurus(compare):
    sides = saved("en.txt", "dog,house cat\nfish"), saved("de.txt", "Hund,Katze,Fisch")
    words = saved("words.csv", "de,en\nHund,dog\nKatze,house cat\nFisch,fish\nFisch,dog")
    for translations in words, saved("pets.ttl", PREFIXES + PETS):
        result = compare(*sides, "--translations", translations)
        assert local(result) == {"dog": 2 / 3, "house cat": 2 / 3, "fish": 1 / 3}


def test_the_table_of_all_terms_is_safe_in_a_spreadsheet(run, example):
    assert run("compare", example[0], saved("f.txt", "a,=1+1"), "--out", "all.csv").status == 0
    rows = list(csv.DictReader(Path("all.csv").read_text("utf-8-sig").splitlines()))
    assert sorted(row["term"] for row in rows) == ["'=1+1", *"abcdefg"]


def test_the_report_links_a_deviation_to_the_map(run, browser, page):
    moved = turtle_of(ANIMALS | {"whale": ["bird"]})
    sides = saved("a.ttl", PREFIXES + turtle_of(ANIMALS)), saved("b.ttl", PREFIXES + moved)
    assert run("compare", *sides, "--report", "report.html").status == 0
    page.goto(Path("report.html").resolve().as_uri())
    page.locator(".ranked a").first.click()
    page.locator(".details h3", has_text="whale").wait_for()
    assert "Local similarity\n0.25" in page.locator(".details").inner_text()


def test_a_report_without_a_map_keeps_terms_as_text(run, example):
    assert run("compare", example[0], saved("b.txt", "a,<i>x"), "--report", "r.html").status == 0
    report = Path("r.html").read_text("utf-8")
    assert "&lt;i&gt;x" in report
    assert "<i>x" not in report


def test_two_releases_of_the_astronomy_thesaurus(compare, data):
    releases = (data / "thesauri" / f"uat-{number}.rdf.gz" for number in ("4.2.0", "5.0.0"))
    result = compare(*releases, "--limit", 3000)
    assert sum(term["side"] == "second" for term in result["terms"]) == 157
    assert result["second"]["terms"] == 2276
