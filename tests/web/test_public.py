"""Anonymous callers see a release, or else the file as it was loaded, and never a draft."""

import random
import re

import pytest

import skoscope
from skoscope import edits
from skoscope.errors import NotFoundError
from skoscope.service.views import Published
from tests.service_thread import serving
from tests.support import ANIMALS, EX, corpus_file, turtle_file, turtle_of
from tests.web.examples import CORPUS, routes

SECRET = "zymurgy"


@pytest.fixture
def ws(tmp_path):
    with skoscope.Workspace(tmp_path / "ws") as workspace:
        yield workspace


@pytest.fixture
def public(ws):
    with Published(ws, corpora=True) as view:
        yield view


@pytest.fixture
def load(ws, tmp_path):
    def load(concepts, **options):
        return ws.load(turtle_file(tmp_path, turtle_of(concepts)), name="t", **options)

    return load


def labels(view):
    return set(view.revision("t").thesaurus.labels["text"].to_pylist())


@pytest.mark.parametrize("seed", range(3))
def test_after_any_edits_and_loads_the_last_file_is_public(ws, public, load, seed):
    chance, concepts = random.Random(seed), dict(ANIMALS)
    load(concepts)
    for step in range(8):
        if chance.random() < 0.4:
            concepts[f"loaded{step}"] = ["animal"]
            load(concepts)
        else:
            drafts = edits.Create(f"draft{step}"), edits.AddLabel("dog", f"draft{step}")
            ws.edit(chance.choice(drafts))
        assert labels(public) == set(concepts)
        assert ws.publication().drafts == (labels(ws) != set(concepts))


def test_no_engine_or_cache_answers_from_the_load_that_holds_the_edits(ws, public, load):
    load(ANIMALS)
    ws.edit(edits.Create(SECRET, ("dog",)), edits.Delete("whale"))
    load(ANIMALS | {"crow": ["bird"]}, categories=EX + "pet")

    def answers(view):
        return [
            str(view.suggest(f"A whale studies {SECRET}", language="en").to_arrow().to_pylist()),
            str(view.sparql("SELECT ?label { ?c skos:prefLabel ?label }").rows),
            str(view.cypher("MATCH (c:Concept) RETURN c.uri").rows),
            view.to_rdflib().serialize(),
        ]

    for view, is_draft in (ws, True), (public, False), (ws, True):
        seen = [
            (SECRET in text, "whale" not in text.replace("A whale", "")) for text in answers(view)
        ]
        assert seen == [(is_draft, is_draft)] * 4
    assert (~public.revision().thesaurus.assignable).sum() == 1
    assert vars(ws.publication()) == {
        "thesaurus": "t",
        "revision": 3,
        "release": None,
        "drafts": True,
    }
    with pytest.raises(NotFoundError):
        public.revision("t", 2)

    ws.undo(3)
    assert labels(public) == set(ANIMALS)
    ws.release("v1")
    assert labels(public) == labels(ws)
    assert (ws.publication().release, ws.publication().drafts) == ("v1", False)
    ws.remove_thesaurus("t", confirm=True)
    assert not [*ws.path.glob("cache/*/as-loaded")]


def test_loading_a_table_publishes_no_edit_that_the_table_lacks(ws, public, load, tmp_path):
    load(ANIMALS)
    ws.export(table := tmp_path / "t.csv")
    table.write_text(re.sub("(?<!/)parrot", "macaw", table.read_text()))
    ws.edit(edits.Create(SECRET, ("dog",)), edits.AddLabel("cat", f"{SECRET} cat"))
    ws.load(table, name="t", prefer="local")
    assert "macaw" in labels(public)
    assert SECRET in labels(ws)
    ws.export(table)
    table.write_text(re.sub("(?<!/)whale", "orca", table.read_text()))
    assert ws.load(table, name="t").revision == 4
    assert SECRET not in public.to_rdflib().serialize()
    assert ws.publication().revision == 3
    load(ANIMALS, prefer="local")
    assert load(ANIMALS, categories=EX + "pet").revision == ws.publication().revision


def test_a_thesaurus_that_was_started_here_is_not_public_until_it_is_released(ws, public):
    ws.start("t", "top")
    assert public.status().thesauri == ()
    assert ws.publication().revision is None
    for ask in ws.public_revision, public.revision, lambda: public.show("top", thesaurus="t"):
        with pytest.raises(NotFoundError, match="public"):
            ask()
    ws.release("v1")
    assert labels(public) == {"top"}


@pytest.mark.parametrize("method", ["single-link", "network"])
def test_a_clustering_keeps_only_its_public_concepts(ws, public, load, tmp_path, method):
    load(ANIMALS)
    ws.edit(edits.Create(SECRET, uri=EX + SECRET))
    ws.add_corpus(corpus_file(tmp_path, [("text", ["cat", "dog", SECRET])] * 9), name="c")
    assert ws.cluster_terms("c/manual", name="k", method=method).terms == 3
    assert [(k.terms, k.classes) for k in public.clusterings()] == [(2, 1)]


def test_no_route_shows_what_was_made_with_drafts(ws, tmp_path):
    """The corpus, its sets, a model and a clustering all know a concept that is not public."""
    ws.demo()
    uri = f"https://example.org/{SECRET}"
    ws.edit(edits.Create(SECRET, ("Apples",), uri=uri), edits.AddLabel(uri, "apples in spring"))
    ws.edit(edits.AddLabel(uri, "farmers"))
    ws.export_corpus(CORPUS, file := tmp_path / "documents.jsonl")
    file.write_text(file.read_text().replace('"subjects":[{', f'"subjects":[{{"uri":"{uri}"}},{{'))
    assert uri in file.read_text()
    ws.remove_corpus(CORPUS)
    ws.add_corpus(file, name=CORPUS, language="en")
    ws.index(CORPUS)
    ws.train(CORPUS, name="none")
    ws.index(CORPUS, name="few", model="none")
    ws.cluster_terms(f"{CORPUS}/manual", name="words", threshold=0.05)
    ws.start(f"{SECRET}-terms", "apples", namespace=f"https://{SECRET}.example/")
    ws.index(CORPUS, name=f"{SECRET}-set", thesaurus=f"{SECRET}-terms")
    variants = {
        "set": [f"{CORPUS}/manual", f"{CORPUS}/few"],
        "corpus": [CORPUS],
        "model": ["none"],
        "first": ["words"],
        "format": ["csv", "ttl", "jsonl"],
        "q": ["farmers", "apples in spring"],
    }
    others = ["/data", "/v1/projects", "/v1/vocabs", "/rest/v1/vocabularies", "/data/example.ttl"]
    others += ["/sparql", "/sparql?query=SELECT * {?s ?p ?o}", "/rest/v1/search?query=z*"]

    def telling(service):
        answers = [(path, service.http.get(path)) for path in others]
        for route in routes(service):
            if (
                route.method == "DELETE"
                or "/jobs" in route.template
                or route.template == "/metrics"
            ):
                continue
            usual = {"thesaurus": "example"} if "thesaurus" in route.keys else {}
            asks = [{key: value} for key in route.keys for value in variants.get(key, ())]
            answers += [(str(route), route.ask(service, **usual | ask)) for ask in [{}, *asks]]
        assert [name for name, answer in answers if answer.status_code >= 500] == []
        return {name for name, answer in answers if SECRET in answer.text.lower()}

    reader = ws.add_token("reader").secret
    with serving(ws.path, public="corpora") as service:
        service.http.headers["Authorization"] = f"Bearer {reader}"
        assert telling(service) >= {
            "GET /corpora/{corpus}/export",
            "GET /corpora/{corpus}/sets/{set}/export",
            "GET /compare/export",
            "GET /search",
        }
        assert telling(service.anonymous()) == set()
        seen = service.http.get("/api/v1/thesauri/example/publication").json()
        assert (seen["public"], seen["revision"], seen["drafts"]) == ("corpora", 1, True)


def test_no_message_names_a_model_of_a_thesaurus_that_is_not_public(ws, public, load, tmp_path):
    load(ANIMALS)
    ws.start("draft", "tax")
    ws.edit(edits.Create("toll", ("tax",)), thesaurus="draft")
    documents = tmp_path / "taxes.tsv"
    uris = {word: ws.show(word, thesaurus="draft").uri for word in ("tax", "toll")}
    documents.write_text("".join(f"{w} {n}\t<{u}>\n" for w, u in uris.items() for n in range(30)))
    ws.add_corpus(documents, thesaurus="draft", language="en")
    ws.train("taxes", name=SECRET, thesaurus="draft")
    assert (len(ws.models()), public.models()) == (1, [])
    with pytest.raises(NotFoundError, match="No model is named") as refusal:
        public.suggest("cat", model="other")
    assert SECRET not in str(refusal.value)
