"""Searching, as users do it."""

import math
import shutil

import numpy as np
import pyarrow as pa
import pytest

import skoscope
from skoscope.errors import AmbiguousError, InputError, LimitError, NotFoundError
from skoscope.model.arrays import Rows, offsets_of
from skoscope.model.classification import Classification
from tests.support import EX, corpus_file, turtle_file, workspace_of

SKY = """
:body a skos:Concept ; skos:prefLabel "celestial body"@en .
:star a skos:Concept ; skos:prefLabel "star"@en, "Stern"@de ; skos:broader :body .
:sun a skos:Concept ; skos:prefLabel "sun"@en, "Sonne"@de ; skos:broader :star .
:moon a skos:Concept ; skos:prefLabel "moon"@en, "Mond"@de ; skos:broader :body ;
    skos:altLabel "natural satellite"@en ; skos:related :tide .
:sea a skos:Concept ; skos:prefLabel "sea"@en, "Meer"@de .
:tide a skos:Concept ; skos:prefLabel "tide"@en ; skos:broader :sea .
"""
DOCUMENTS = [
    ("The sun is shining.", ["sun"], {"year": 1999, "title": "Weather", "doi": "10.1/a"}),
    ("A natural satellite has craters.", ["moon"], {"year": 2005, "url": "javascript:alert(1)"}),
    ("The moon and a star.", ["moon", "star"], {"year": 2010, "date": "2010-06-30"}),
    ("The tide is high.", ["tide", "moon"], {"tags": ["coast", "water"]}),
    ("One crater is deep.", [], {"year": 2010}),
]
UNEXPANDED = {"narrower": 0, "related": 0, "label_words": 0}


def filled(folder, documents=DOCUMENTS, **options):
    workspace = workspace_of(SKY, **options)
    workspace.add_corpus(corpus_file(folder, documents), name="sky", language="en")
    workspace.index("sky")
    return workspace


@pytest.fixture(scope="module")
def sky(tmp_path_factory):
    with filled(tmp_path_factory.mktemp("sky")) as workspace:
        yield workspace


def scores(workspace, query="", **options):
    return {r.document_id: r.score for r in workspace.rank(query, **UNEXPANDED | options)}


def found(workspace, query="", **options):
    return set(scores(workspace, query, **options))


def classification(*classes):
    terms = list(dict.fromkeys(term for members in classes for term in members))
    numbers = np.array([terms.index(term) for members in classes for term in members])
    return Classification(pa.array(terms), Rows(offsets_of(list(map(len, classes))), numbers))


def test_the_sun_and_the_moon(tmp_path):
    texts = ["The sun is shining.", "The moon is a moon, whereas the sun is a star."]
    workspace, rare = filled(tmp_path, [(text, []) for text in texts]), math.log10(2)
    printed = {"tf": "raw", "idf": "plain"}
    for match, expected in [
        ("cosine", 2 / math.sqrt(5)),
        ("dice", 4 / 6),
        ("jaccard", 2 / 4),
        ("scalar", 2 * rare**2),
    ]:
        assert scores(workspace, "moon", match=match, **printed) == {"d1": pytest.approx(expected)}
        assert scores(workspace, "sun", match=match, **printed) == {"d0": 0, "d1": 0}


def test_synonyms_translations_and_concepts_find_the_same(sky):
    expected = sky.rank("moon")
    assert {"d1", "d2"} <= {each.document_id for each in expected}
    for query in "natural satellites", "MOND", "der Mond":
        assert sky.rank(query) == expected
    assert sky.rank(concepts=[EX + "moon"]) == expected
    result = sky.search("die Sonne und das Meer")
    assert (result.language, result.results[0].document_id) == ("de", "d0")


def test_any_annotation_set(sky):
    result = sky.search("moon", corpora="sky/manual", **UNEXPANDED)
    passages = {hit.document_id: hit.passage.marked() for hit in result.results}
    assert passages.keys() == {"d1", "d2", "d3"}
    assert passages["d2"] == "The [moon] and a star."


def test_more_like_this_leaves_the_example_out(sky):
    assert found(sky, like="d1") == found(sky, like="sky/d1") == {"d2"}
    assert "no concept" in sky.search(like="d4").warnings[0]


def test_expansion(sky):
    options = {"match": "scalar", "tf": "raw"}
    plain = scores(sky, "star", **options)["d2"]
    assert scores(sky, "star", narrower=0.5, **options) == pytest.approx(
        {"d2": plain, "d0": plain / 2}
    )
    assert scores(sky, "celestial body", narrower=0.5, **options)["d0"] == pytest.approx(plain / 4)
    assert found(sky, "moon", related=0.3) == {"d1", "d2", "d3"}
    similar = scores(sky, "sun", similar=0.5, neighbours=1, measure="path", **options)
    assert similar == pytest.approx({"d0": plain, "d2": plain * 0.5 / 2})


def test_classifications_at_distance_zero_give_equal_results(sky):
    whole = classification(["sun", "tide", "crater"])
    pairs = classification(["crater", "tide"], ["tide", "sun"], ["sun", "crater"])
    other = classification(["sun", "tide"], ["crater"])
    assert sky.compare(whole, pairs).distance == 0
    for query in "sun", "tide", "crater":
        first, second, third = (sky.rank(query, classification=c) for c in (whole, pairs, other))
        assert first == second != third
    assert found(sky, "sun", classification=whole) == {"d0", "d1", "d3", "d4"}
    assert found(sky, "star", classification=sky.entry().thesaurus) == {"d1", "d2"}


def test_words_without_a_concept_count_and_are_named(sky):
    result = sky.search("the moon's craters", **UNEXPANDED)
    assert result.unmatched_words == ("craters",)
    assert {hit.document_id for hit in result.results} == {"d1", "d2", "d4"}
    best = result.results[0]
    assert best.passage.marked() == "A [natural satellite] has [craters]."
    assert [each.label for each in best.concepts] == ["moon"]
    for hit in result.results:
        assert sum(each.score for each in hit.concepts + hit.words) == pytest.approx(hit.score)


def test_words_alone_are_ranked_by_bm25(sky):
    def bm25(length):
        return math.log(1 + 3.5 / 2.5) * 2.2 / (1 + 1.2 * (0.25 + 0.75 * length / (22 / 5)))

    assert scores(sky, "Crater", match="words") == pytest.approx({"d1": bm25(5), "d4": bm25(4)})
    assert found(sky, "moon", match="words") == {"d2"}


def test_a_rare_concept_is_also_sought_by_its_label_words(tmp_path):
    workspace = filled(tmp_path, [("A heavy body.", [])] + [("The tide.", ["sun"])] * 100)
    assert found(workspace, "celestial body") == set()
    assert found(workspace, "celestial body", label_words=0.3) == {"d0"}
    assert found(workspace, "celestial body", label_words=0.3, corpora="sky/manual") == set()
    assert workspace.search("tide").results[0].words == ()


@pytest.mark.parametrize(
    ("text", "query"), [("ภาษาไทย ดี", "ดี"), ("新经济学", "经济"), ("a Café", "cafe")]
)
def test_words_in_other_scripts(tmp_path, text, query):
    [hit] = filled(tmp_path, [(text, []), ("sun", [])]).search(query).results
    assert [end - start for start, end in hit.passage.marks] == [len(query)]


def test_titles_and_links(sky):
    [sun], [moon] = (sky.search(q, match="words").results for q in ("sun", "satellite"))
    assert (sun.title, sun.link) == ("Weather", "https://doi.org/10.1/a")
    assert (moon.title, moon.link) == (DOCUMENTS[1][0], None)


@pytest.mark.parametrize(
    ("where", "expected"),
    [
        ("year=2000..2009", {"d1"}),
        ("YEAR!=2005", {"d2"}),
        (["year>2000", "date>=2010-06"], {"d2"}),
        ("tags=Coast", {"d3"}),
        ("year=1", set()),
    ],
)
def test_filters_keep_the_scores(sky, where, expected):
    everything = scores(sky, "moon", corpora="sky/manual")
    assert scores(sky, "moon", corpora="sky/manual", where=where) == {
        name: everything[name] for name in expected
    }


def test_pages_and_branches(sky):
    options = {"concepts": ["moon", "sun"], "corpora": "sky/manual", **UNEXPANDED}
    pages = [sky.search(limit=3, offset=offset, counts=True, **options) for offset in (0, 3, 6)]
    assert [hit for page in pages for hit in page.results] == list(sky.search(**options).results)
    assert [(page.total, len(page.results)) for page in pages] == [(4, 3), (4, 1), (4, 0)]
    assert [(b.label, b.documents) for b in pages[0].branches] == [
        ("celestial body", 4),
        ("sea", 1),
    ]
    stars = sky.search(branch="star", counts=True, **options)
    assert (stars.total, [(b.label, b.documents) for b in stars.branches]) == (2, [("sun", 1)])


def test_several_corpora_are_weighed_as_one(sky, tmp_path):
    split = filled(tmp_path, DOCUMENTS[:2])
    split.add_corpus(corpus_file(tmp_path, DOCUMENTS[2:], "more.jsonl"), name="more", language="en")
    split.index("more")
    assert [r.score for r in split.rank("moon", **UNEXPANDED)] == pytest.approx(
        list(scores(sky, "moon").values())
    )
    assert [(r.corpus, r.document_id) for r in split.rank("moon", where="date=2010")] == [
        ("more", "d0")
    ]
    assert found(split, like="sky/d1", corpora="more") == {"d0"}
    with pytest.raises(AmbiguousError, match="sky/d0"):
        split.search(like="d0")


def test_the_index_follows_the_set_and_the_revision(tmp_path):
    workspace = filled(tmp_path, path=tmp_path / "w")
    assert found(workspace, "moon") == {"d1", "d2"}
    crater = ':a a skos:Concept ; skos:prefLabel "crater"@en .'
    workspace.load(turtle_file(tmp_path, SKY + crater))
    assert found(workspace, "moon") == {"d1", "d2"}
    assert "Refresh it with: index sky" in workspace.search("crater").warnings[0]
    workspace.index("sky")
    assert found(workspace, concepts="crater") == {"d1", "d4"}
    assert len(list((tmp_path / "w/cache/search").glob("*/weights.npy"))) == 1


def test_the_index_is_kept_and_disposable(tmp_path):
    def ask():
        with skoscope.Workspace(tmp_path / "w") as workspace:
            return workspace.search("moon craters", where="year>2000")

    filled(tmp_path, path=tmp_path / "w").close()
    expected, folder = ask(), tmp_path / "w/cache/search"
    written = {path: path.stat().st_mtime_ns for path in folder.glob("*/*.npy")}
    assert ask() == expected
    assert {path: path.stat().st_mtime_ns for path in written} == written
    for path in folder.glob("*/*"):
        if path.name != "manifest.json":
            path.write_bytes(bytes(path.stat().st_size))
    assert ask() == expected
    shutil.rmtree(folder)
    assert ask() == expected


@pytest.mark.parametrize("query", ["?!", "the", '") OR *:* [', "\x00", "\udcff", "x" * 500, "经济"])
def test_a_query_that_finds_nothing_is_a_result(sky, query):
    assert sky.search(query).total == sky.search(query, match="words").total == 0


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"query": " "}, InputError, "empty"),
        ({"query": "a " * 60_000}, LimitError, "Shorten"),
        ({"where": "colour=red"}, NotFoundError, "Its fields are date"),
        ({"match": "best"}, InputError, "cosine"),
        ({"narrower": float("nan")}, InputError, "from 0 to 1"),
        ({"classmates": 0.2}, InputError, "need a classification"),
        ({"like": "d9"}, NotFoundError, "no document"),
        ({"corpora": ["sky", "sky/manual"]}, InputError, "twice"),
        ({"language": "fi"}, InputError, "no labels"),
        ({"limit": 0}, InputError, "at least 1"),
    ],
)
def test_mistakes_get_a_message(sky, options, error, message):
    with pytest.raises(error, match=message):
        sky.search(**{"query": "moon"} | options)


def test_the_command(run, tmp_path):
    filled(tmp_path, path="skoscope-workspace").close()
    result = run("search", "Mond", "--where", "year<2006", "--format", "json").json
    assert [hit["document_id"] for hit in result["results"]] == ["d1"]
    assert "A [natural satellite] has [craters]." in run("search", "moon", "craters").out
    assert run("search", "--like", "d1", "--format", "csv").out.startswith("document_id,score,")
    assert run("search", "").status == 2
