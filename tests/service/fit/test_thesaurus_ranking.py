import csv
import io

import pytest

import skoscope
from skoscope import Workspace, edits
from skoscope.errors import InputError, NotFoundError
from tests.service_thread import serving
from tests.support import corpus_file, turtle_file

TEXTS = [
    "The zebra is with the giraffe, and they are by the baobab.",
    "A giraffe is not an okapi, but it is at the acacia.",
    "The okapi and the zebra are under an acacia.",
    "There is a zebra at the baobab, and also a giraffe.",
] * 10
FINNISH = [
    "Kirahvi ja seepra ovat savannilla, mutta se ei ole niiden koti.",
    "Seepra on myös savannilla, kun kirahvi on siellä.",
] * 5


def thesaurus(folder, name, labels, language="en"):
    turtle = "\n".join(
        f':c{label} a skos:Concept ; skos:prefLabel "{label}"@{language} .'
        for label in labels.split()
    )
    return turtle_file(folder, turtle, f"{name}.ttl")


@pytest.fixture
def animals(tmp_path):
    return thesaurus(tmp_path, "animals", "zebra giraffe okapi")


@pytest.fixture
def plants(tmp_path):
    return thesaurus(tmp_path, "plants", "baobab acacia")


@pytest.fixture
def corpus(tmp_path):
    return corpus_file(tmp_path, [(text, ["czebra"]) for text in TEXTS])


@pytest.fixture
def workspace(tmp_path, animals, plants, corpus):
    with Workspace(tmp_path / "workspace") as workspace:
        workspace.load(animals)
        workspace.add_corpus(corpus)
        workspace.load(plants)
        yield workspace


def figures(ranking):
    return {each.thesaurus: each.topic_coverage for each in ranking.thesauri}


def test_the_figures_are_those_of_the_single_fits(animals, plants, corpus):
    """The manual subjects are all of the second thesaurus."""
    ranking = skoscope.fit([plants, animals], corpus)
    singles = [skoscope.fit(file, corpus, subjects=False) for file in (animals, plants)]
    assert [
        (t.thesaurus, t.topic_coverage, t.topic_coverage_interval) for t in ranking.thesauri
    ] == [(fit.thesaurus, fit.topic_coverage, fit.topic_coverage_interval) for fit in singles]
    assert (ranking.best, ranking.lead.verdict, ranking.warnings) == ("animals", "clear", ())
    assert ranking.summary[0].startswith("animals fits best, and its lead is clear")


def test_what_one_covers_alone_and_two_together(workspace, tmp_path):
    mixed = thesaurus(tmp_path, "mixed", "zebra baobab")
    ranking = workspace.rank_thesauri(["animals", "plants", mixed], "documents")
    by_name, share = {each.thesaurus: each for each in ranking.thesauri}, figures(ranking)
    assert by_name["animals"].exclusive_terms in (("giraffe", "okapi"), ("okapi", "giraffe"))
    assert by_name["plants"].exclusive_terms == ("acacia",)
    assert (by_name["mixed"].exclusive, by_name["mixed"].exclusive_terms) == (0, ())
    best, *others = ranking.pairs
    assert (best.first, best.second, len(others)) == ("animals", "plants", 2)
    assert best.gain == pytest.approx(share["plants"])
    assert best.topic_coverage == pytest.approx(ranking.together)
    without_plants = next(p for p in others if (p.first, p.second) == ("animals", "mixed"))
    assert by_name["plants"].exclusive == pytest.approx(
        ranking.together - without_plants.topic_coverage
    )


def test_equal_thesauri_share_the_first_rank(animals, corpus, tmp_path):
    ranking = skoscope.fit([animals, thesaurus(tmp_path, "twin", "okapi zebra giraffe")], corpus)
    assert (ranking.best, [each.rank for each in ranking.thesauri]) == (None, [1, 1])
    assert ranking.summary[0].startswith("animals and twin fit equally well")


def test_a_lead_that_few_documents_give_is_not_clear(tmp_path):
    texts = ["It is a zebra."] * 12 + ["It is an okapi."] * 8
    files = [thesaurus(tmp_path, name, name) for name in ("zebra", "okapi")]
    ranking = skoscope.fit(files, corpus_file(tmp_path, [(text, []) for text in texts]))
    assert ranking.lead.verdict == "uncertain"
    assert "its lead is not clear" in ranking.summary[0]


def test_a_small_but_steady_lead_is_narrow(tmp_path):
    names = ["zebra", "giraffe", "okapi", "baobab", "acacia"]
    names += ["meerkat", "warthog", "wildebeest", "aardvark", "pangolin"]
    texts = [(" and the ".join(names), [])] * 20
    files = [thesaurus(tmp_path, f"first{n}", " ".join(names[:n])) for n in (9, 10)]
    ranking = skoscope.fit(files, corpus_file(tmp_path, texts))
    assert (ranking.best, ranking.lead.verdict) == ("first10", "narrow")


def test_the_best_of_poor_fits_is_called_low(corpus, tmp_path):
    files = [thesaurus(tmp_path, name, name) for name in ("okapi", "walrus")]
    assert skoscope.fit(files, corpus).summary[1].startswith("A thesaurus that was made")
    few_okapis = corpus_file(tmp_path, [(text, []) for text in TEXTS + TEXTS[::4] * 20])
    assert skoscope.fit(files, few_okapis).summary[1].startswith("Even that is low")


def test_a_thesaurus_in_another_language_is_not_a_poor_fit(animals, corpus, tmp_path):
    german = thesaurus(tmp_path, "tiere", "Zebra Giraffe Okapi Baobab", "de")
    ranking = skoscope.fit([german, animals], corpus)
    assert (ranking.language, [*figures(ranking)], ranking.pairs) == ("en", ["animals"], ())
    assert [(each.thesaurus, each.languages) for each in ranking.unranked] == [("tiere", ("de",))]
    assert 'no labels in the language "en"' in ranking.summary[-1]


def test_the_corpus_may_be_in_a_language_that_no_thesaurus_has(animals, plants, tmp_path):
    ranking = skoscope.fit([animals, plants], corpus_file(tmp_path, [(t, []) for t in FINNISH]))
    assert (ranking.language, ranking.thesauri, len(ranking.unranked)) == ("fi", (), 2)
    assert ranking.summary[0].startswith("None of the thesauri has labels")


def test_a_corpus_in_two_languages_names_the_one_that_is_lacking(animals, tmp_path):
    documents = [(text, [], {"language": "en"}) for text in TEXTS[:8]]
    documents += [(text, [], {"language": "fi"}) for text in FINNISH]
    finnish = thesaurus(tmp_path, "elaimet", "kirahvi seepra", "fi")
    ranking = skoscope.fit([animals, finnish], corpus_file(tmp_path, documents))
    notes = {each.thesaurus: each.note for each in ranking.thesauri}
    assert 'no labels in the language "fi"' in notes["animals"]
    assert 'no labels in the language "en"' in notes["elaimet"]


def test_nothing_is_stored_and_a_file_is_no_new_release(workspace, corpus, tmp_path):
    """The file has a stored thesaurus's name, whose label index is in the cache on disk."""
    stored = workspace.fit("animals", "documents").topic_coverage
    (tmp_path / "new").mkdir()
    newer = thesaurus(tmp_path / "new", "animals", "zebra giraffe")

    def holdings():
        return workspace.status(), workspace.history(thesaurus="animals"), workspace.corpora()

    before = holdings()
    for documents in "documents", corpus:
        shares = figures(workspace.fit([newer, "animals"], documents))
        assert shares["animals"] == stored > shares["animals.ttl"]
    assert holdings() == before
    with Workspace(workspace.path) as again:
        assert figures(again.fit(["animals", "plants"], "documents"))["animals"] == stored


def test_revisions_of_one_thesaurus_can_be_ranked(workspace):
    workspace.edit(edits.Create("baobab"), thesaurus="animals")
    ranking = workspace.fit(["animals@1", "animals"], "documents")
    assert [(t.thesaurus, t.exclusive_terms) for t in ranking.thesauri] == [
        ("animals", ("baobab",)),
        ("animals@1", ()),
    ]


def test_bad_input_is_explained(workspace, tmp_path):
    with pytest.raises(NotFoundError, match='"plnts" is neither a file nor a thesaurus'):
        workspace.fit(["animals", "plnts"], "documents")
    with pytest.raises(NotFoundError, match="neither a file nor a corpus"):
        workspace.fit(["animals", "plants"], "dcuments")
    with pytest.raises(InputError, match="Name the thesauri"):
        workspace.fit([], "documents")
    with pytest.raises(InputError, match="no specialist wording"):
        workspace.fit(["animals", "plants"], corpus_file(tmp_path, [("It is.", [])], "no.jsonl"))


def test_the_command_gives_tables_json_csv_and_a_report(run, animals, plants, corpus, tmp_path):
    line = "fit", plants, animals, corpus
    printed = run(*line, "--report", "best.html").out
    assert "animals fits best" in printed
    assert "animals and plants" in printed.partition("What two cover together")[2]
    assert "<span>acacia</span>" in (tmp_path / "best.html").read_text("utf-8")
    assert run(*line, "--format", "json").json["best"] == "animals"
    rows = list(csv.DictReader(io.StringIO(run(*line, "--format", "csv").out)))
    assert [(row["rank"], row["thesaurus"], row["together_with"]) for row in rows] == [
        ("1", "animals", ""),
        ("2", "plants", ""),
        ("", "animals", "plants"),
    ]
    assert not (tmp_path / "skoscope-workspace").exists()


def test_the_service_ranks_all_thesauri_unless_some_are_named(workspace, plants):
    route = "/corpora/documents/thesaurus-ranking"
    with serving(workspace.path) as service:
        everyone = service.api.get(route).json()
        assert [each["thesaurus"] for each in everyone["thesauri"]] == ["animals", "plants"]
        table = service.api.get(f"{route}/export", params={"thesauri": "plants", "format": "csv"})
        assert [row["thesaurus"] for row in csv.DictReader(io.StringIO(table.text))] == ["plants"]
        assert service.api.get(route, params={"thesauri": str(plants)}).status_code == 404


def test_the_ranking_says_how_its_files_were_read(animals, plants, corpus, run):
    ranking = skoscope.fit([animals, plants], corpus)
    assert ranking.reading_summary[0] == "Read animals.ttl and plants.ttl as Turtle."
    assert ranking.reading_summary[1].startswith(f"Read {corpus.name} as ")
    assert ranking.reading_summary[0] in run("fit", animals, plants, corpus).out
