import os
import subprocess
from datetime import datetime

import pytest
from annif_client import AnnifClient

from tests.support import EX

TEXT = "A dog on a leash saw another dog."


@pytest.fixture
def annif(service):
    return AnnifClient(api_base=f"{service.url}/v1/")


def test_there_is_a_project_for_each_thesaurus_and_language_and_for_each_model(annif):
    assert set(annif.api_info) == {"title", "version"}
    projects = {project["project_id"]: project for project in annif.projects}
    assert set(projects) == {"zoo-en", "zoo-de", "plants-en", "learnt"}
    german = annif.get_project("zoo-de")
    assert german == projects["zoo-de"]
    assert (german["language"], german["vocab_language"], german["is_trained"]) == (
        "de",
        "de",
        True,
    )
    assert datetime.fromisoformat(german["modification_time"]).tzinfo
    assert projects["learnt"]["backend"] != german["backend"]


def test_vocabs(service):
    assert service.http.get("/v1/vocabs").json()["vocabs"] == [
        {"vocab_id": "plants", "languages": ["en"], "size": 2, "loaded": True},
        {"vocab_id": "zoo", "languages": ["de", "en"], "size": 12, "loaded": True},
    ]


def test_suggestions_are_those_of_the_workspace(annif, zoo):
    dog, leash = annif.suggest("zoo-en", TEXT)
    scores = [each.score for each in zoo.suggest(TEXT, thesaurus="zoo", language="en").results]
    assert dog == {"uri": EX + "dog", "label": "Dog", "notation": "1.1", "score": scores[0]}
    assert leash == {"uri": EX + "leash", "label": "Leash", "notation": None, "score": scores[1]}
    assert annif.suggest("zoo-en", TEXT, limit=1) == [dog]
    assert annif.suggest("zoo-en", TEXT, threshold=sum(scores) / 2) == [dog]
    assert annif.suggest("zoo-en", TEXT, limit=0) == annif.suggest("zoo-en", "") == []
    assert annif.suggest("zoo-en", TEXT, limit=2**31 - 1) == [dog, leash]
    assert annif.suggest("zoo-de", "Ein Säugetier")[0]["label"] == "Säugetier"
    assert annif.suggest("plants-en", "A fir")[0]["label"] == "Fir"
    assert annif.suggest("learnt", "It sings in the ocean")[0]["uri"] == EX + "whale"


def test_the_language_is_that_of_the_labels_and_not_of_the_text(service):
    form = {"text": TEXT, "language": "de", "metadata_title": "Ignored"}
    results = service.http.post("/v1/projects/zoo-en/suggest", data=form).json()["results"]
    assert [result["label"] for result in results] == ["Hund", "Leine"]


def test_a_batch_keeps_its_order_and_its_ids(annif):
    documents = [{"text": TEXT, "document_id": "a"}, {"text": ""}, {"text": "A bird"}]
    assert annif.suggest_batch("zoo-en", documents, limit=1) == [
        {"document_id": "a", "results": annif.suggest("zoo-en", TEXT, limit=1)},
        {"document_id": None, "results": []},
        {"document_id": None, "results": annif.suggest("zoo-en", "A bird")},
    ]
    assert annif.suggest_batch("zoo-en", []) == []


def test_the_client_understands_that_a_project_is_unknown(annif):
    with pytest.raises(ValueError, match="Project 'zoo-fr' not found"):
        annif.suggest("zoo-fr", TEXT)


@pytest.mark.parametrize(
    ("call", "sent", "status", "cause"),
    [
        ("suggest", {"data": {"limit": 1}}, 400, "text"),
        ("suggest", {"data": {"text": "a", "limit": -1}}, 400, "limit"),
        ("suggest", {"data": {"text": "a", "threshold": "nan"}}, 400, "threshold"),
        ("suggest", {"data": {"text": "a", "language": "fr"}}, 400, '"fr" not supported'),
        ("suggest", {"content": b"text=caf%E9"}, 400, "UTF-8"),
        ("suggest", {"json": {"text": "a"}}, 415, "form"),
        ("suggest-batch", {"json": {"documents": [{"text": "a"}] * 33}}, 400, "32"),
        ("suggest-batch", {"json": {"documents": [{}]}}, 400, "text"),
        ("learn", {"json": [{"subjects": []}]}, 400, "text"),
    ],
)
def test_errors_are_problems_with_annifs_status(service, call, sent, status, cause):
    response = service.http.post(f"/v1/projects/zoo-en/{call}", **sent)
    assert response.headers["content-type"] == "application/problem+json"
    assert set(response.json()) == {"type", "title", "status", "detail"}
    assert response.status_code == response.json()["status"] == status
    assert cause in response.json()["detail"]


def test_annifs_http_back_end_takes_us_for_an_annif(service, programs, annif, tmp_path):
    (tmp_path / "subjects.tsv").write_text(f"<{EX}dog>\tIts dog\n<{EX}leash>\tIts leash\n")
    (tmp_path / "projects.cfg").write_text(
        "[remote]\nname=Remote\nlanguage=en\nvocab=zoo\nbackend=http\n"
        f"endpoint={service.url}/v1/projects/zoo-en/suggest\n"
    )
    inherited = {name: value for name, value in os.environ.items() if "ANNIF" not in name}

    def run(*words):
        options = {"cwd": tmp_path, "env": inherited, "capture_output": True, "text": True}
        done = subprocess.run([programs / "annif", *words], input=TEXT, **options)
        assert done.returncode == 0, done.stderr
        return done.stdout

    run("load-vocab", "--language", "en", "zoo", "subjects.tsv")
    lines = [line.split("\t") for line in run("suggest", "remote").splitlines()]
    assert [line[:2] for line in lines] == [
        [f"<{EX}dog>", "Its dog"],
        [f"<{EX}leash>", "Its leash"],
    ]
    scores = [result["score"] for result in annif.suggest("zoo-en", TEXT)]
    assert [float(line[-1]) for line in lines] == pytest.approx(scores, abs=1e-4)
    assert run("show-project", "remote").split("Trained:")[1].split()[0] == "True"
