"""A model does not answer in a language that it has not learnt. The texts are model-written."""

import pytest

import skoscope
from skoscope.errors import InputError
from tests.service_thread import serving
from tests.support import EX, corpus_file, turtle_file

THESAURUS = """
:interest a skos:Concept ; skos:prefLabel "Interest rate"@en, "Zins"@de .
:aviation a skos:Concept ; skos:prefLabel "Aviation safety"@en, "Flugsicherheit"@de .
"""
ENGLISH = [(f"The pilots check the wings before flight {n}", ["aviation"]) for n in range(30)]
ENGLISH += [(f"The bank lends money at a price in year {n}", ["interest"]) for n in range(10)]
GERMAN = "Die Zinsen steigen, weil die Zentralbank die Inflation bekämpft."
FRENCH = "Les taux augmentent parce que la banque centrale lutte contre la hausse des prix."


@pytest.fixture(scope="module")
def workspace(tmp_path_factory):
    folder = tmp_path_factory.mktemp("languages")
    with skoscope.Workspace(folder / "workspace") as workspace:
        workspace.load(turtle_file(folder, THESAURUS))
        workspace.add_corpus(corpus_file(folder, ENGLISH), name="english")
        workspace.train("english", name="m")
        yield workspace


@pytest.mark.parametrize("text", [GERMAN, "Zinsen"])
def test_a_german_text_is_given_to_the_labels(workspace, text):
    found = workspace.suggest(text, model="m")
    assert (found.language, [each.label for each in found.results]) == ("de", ["Zins"])
    assert "labels instead" in found.warnings[0]


@pytest.mark.parametrize(
    ("text", "language"),
    [
        (FRENCH, "fr"),
        ("La politique monétaire et les taux d'intérêt", "fr"),
        ("Ставки растут, и он не рад", "ru"),
        ("利率上升", "und"),
    ],
)
def test_a_text_that_nothing_reads_gets_nothing(workspace, text, language):
    found = workspace.suggest(text, model="m")
    assert (found.language, found.results) == (language, ())
    assert "nothing is suggested" in found.warnings[0]


@pytest.mark.parametrize(
    "text",
    [
        "Pilots die in a war",
        "Flights to Rio de Janeiro",
        "EU expansion and EU growth",
        "Boeing 737",
    ],
)
def test_english_with_names_and_false_friends_stays_english(workspace, text):
    found = workspace.suggest(text, model="m")
    assert (found.language, found.warnings, len(found.results)) == ("en", (), 2)


def test_index_leaves_foreign_documents_unread_or_refuses(workspace, tmp_path):
    texts = ["The pilots land", GERMAN, FRENCH]
    workspace.add_corpus(corpus_file(tmp_path, [(text, []) for text in texts]), name="mixed")
    made = workspace.index("mixed", model="m")
    assert (made.languages, made.documents_unread) == ({"en": 1, "de": 1, "fr": 1}, 2)
    assert workspace.document("mixed", "d1").annotations == ()
    workspace.add_corpus(corpus_file(tmp_path, [(GERMAN, [])]), name="german")
    with pytest.raises(InputError, match='reads "en", not "de"'):
        workspace.index("german", model="m")


def test_a_model_reads_a_second_language_that_it_was_trained_on(workspace, tmp_path):
    german = [
        (f"Der Kredit wird teurer und eine Bank ist froh {n}", ["interest"]) for n in range(9)
    ]
    workspace.add_corpus(corpus_file(tmp_path, ENGLISH + german), name="both")
    workspace.train("both", name="both", language="en")
    found = workspace.suggest("Der Kredit wird immer teurer", model="both")
    assert (found.results[0].uri, found.warnings) == (EX + "interest", ())


def test_over_http_and_in_one_batch_of_annifs_protocol(workspace):
    with serving(workspace.path) as service:
        documents = [{"text": text} for text in (GERMAN, FRENCH, "The pilots check the wings")]
        answer = service.http.post("/v1/projects/m/suggest-batch", json={"documents": documents})
    german, french, english = ([r["label"] for r in each["results"]] for each in answer.json())
    assert (german, french, english[0]) == (["Interest rate"], [], "Aviation safety")
