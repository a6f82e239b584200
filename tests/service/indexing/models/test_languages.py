"""One model for German and English records, with German labels. The texts are model-written."""

import random

import pytest

import skoscope
from skoscope.errors import InputError
from skoscope.indexing.morphology import Morphology
from skoscope.storage.models import Models
from tests.support import EX, corpus_file, turtle_file

THINGS = {"Wasser": "water", "Boden": "soil", "Wald": "forest", "Vogel": "bird", "Fluss": "river"}
THINGS |= {"Stadt": "town", "Wiese": "meadow", "Insel": "island", "Moor": "bog", "Berg": "peak"}
ASPECTS = {"schutz": "protection", "forschung": "research", "geschichte": "history"}
ASPECTS |= {"nutzung": "usage", "recht": "law", "pflege": "care", "wirtschaft": "economy"}
COMPOUNDS = {a + b: f"{x} {y}" for a, x in THINGS.items() for b, y in ASPECTS.items()}
UNSEEN = ["Waldforschung", "Vogelschutz", "Stadtgeschichte"]
COGNATES = {"Katalyse": "catalysis", "Photosynthese": "photosynthesis", "Soziologie": "sociology"}
COGNATES |= {"Elektrolyse": "electrolysis", "Mikroskopie": "microscopy", "Zytologie": "cytology"}
COGNATES |= {"Kryptographie": "cryptography", "Akustik": "acoustics", "Symbiose": "symbiosis"}


def records(stated=("de", "en")):
    rng = random.Random(0)
    for label, english in (COMPOUNDS | COGNATES).items():
        if label not in [*UNSEEN, "Katalyse"]:
            place = rng.choice(["Europa", "Asien", "Afrika"])
            yield (
                f"Ein Buch über {label} und die Folgen in {place}",
                [label],
                {"language": stated[0]},
            )
            if rng.random() < 0.5:
                yield f"This is a book about the {english} of it", [label], {"language": stated[1]}
    for label, english in rng.sample(sorted(COMPOUNDS.items()), 60):
        if label not in UNSEEN:
            yield f"What we have for the {english} with them", [label], {"language": stated[1]}


def workspace_in(folder, documents):
    labels = [*COMPOUNDS, *COGNATES]
    turtle = "\n".join(f':{n} a skos:Concept ; skos:prefLabel "{n}"@de .' for n in labels)
    workspace = skoscope.Workspace(folder / "workspace")
    workspace.load(turtle_file(folder, turtle))
    workspace.add_corpus(corpus_file(folder, documents), name="books")
    return workspace


@pytest.fixture(scope="module")
def workspace(tmp_path_factory):
    with workspace_in(tmp_path_factory.mktemp("languages"), records()) as workspace:
        workspace.train("books", name="m")
        yield workspace


def best(workspace, text):
    found = workspace.suggest(text, model="m")
    return found.language, found.results[0].uri.removeprefix(EX)


def test_no_document_is_left_out(workspace):
    (model,) = workspace.models()
    assert (set(model.languages), model.documents) == ({"de", "en"}, len(list(records())))


@pytest.mark.parametrize("label", UNSEEN)
def test_a_concept_without_documents_is_found_in_both_languages(workspace, label):
    assert best(workspace, f"Neues über {label} und die Zukunft") == ("de", label)
    assert best(workspace, f"All about the {COMPOUNDS[label]} of our time") == ("en", label)


def test_a_cognate_leads_to_a_label_in_another_language(workspace):
    assert best(workspace, "The catalysis of our time") == ("en", "Katalyse")


def test_each_language_has_its_own_word_forms(workspace):
    assert best(workspace, "On the histories of our meadows") == ("en", "Wiesegeschichte")


@pytest.mark.parametrize("stated", [("", ""), ("de", "de"), ("en", "de"), ("de", "fr")], ids=str)
def test_missing_and_wrong_languages_do_not_count(tmp_path, stated):
    with workspace_in(tmp_path, records(stated)) as workspace:
        trained = workspace.train("books", name="m")
        assert (set(trained.languages), trained.documents) == ({"de", "en"}, len(list(records())))


def test_a_record_with_a_wrong_language_is_indexed_and_a_foreign_one_is_not(workspace, tmp_path):
    texts = ["This is all about the soil care of our time", "Les sols et la protection de la forêt"]
    file = corpus_file(tmp_path, [(text, [], {"language": "fr"}) for text in texts])
    workspace.add_corpus(file, name="new")
    made = workspace.index("new", model="m")
    assert (made.languages, made.documents_unread) == ({"en": 1, "fr": 1}, 1)


def test_an_unknown_language_is_refused(workspace):
    with pytest.raises(InputError, match='"klingonish" is unknown'):
        workspace.train("books", name="other", language="klingonish")


def test_every_language_is_translated_after_an_upgrade(workspace, monkeypatch):
    texts = "All about the bird protection of our time", "Neues über Waldforschung und die Zukunft"
    before = [best(workspace, text) for text in texts]
    stems = Morphology.stems
    monkeypatch.setattr(Morphology, "stems", lambda m, words: [s[::-1] for s in stems(m, words)])
    for module in "skoscope.storage.cache", "skoscope.service.indexing.models":
        monkeypatch.setattr(f"{module}.installation", lambda: "later")
    with skoscope.Workspace(workspace.path) as later:
        assert Models(later.database).entries()["m"].details["installation"] != "later"
        assert [best(later, text) for text in texts] == before
