import io
import math

import pytest

from skoscope.errors import InputError, LimitError, NotFoundError
from tests.support import EX, turtle_file, turtle_of


@pytest.fixture
def suggest(run, workspace, monkeypatch):
    def suggest(content, *options):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(content)))
        return run("suggest", *options)

    return suggest


def test_spans_count_the_characters_of_the_original_text(suggest):
    text = "🐋 The whales\r\nand a whale, not the dog"
    result = suggest(text.encode("utf-8-sig"), "--limit", 1, "--format", "json").json
    [whale] = result["results"]
    assert (whale["uri"], whale["label"], result["language"]) == (EX + "whale", "whale", "en")
    assert whale["matches"] == [
        {"start": 6, "end": 12, "text": "whales"},
        {"start": 20, "end": 25, "text": "whale"},
    ]


def test_the_language_is_detected_and_chooses_the_labels(suggest):
    text = b"Die Katzen sind in dem Haus und nicht auf der Wiese"
    assert "Katzen (4–10)" in suggest(text).out
    assert suggest(text, "--format", "csv").out.splitlines()[1].startswith(f"{EX}cat,Katze,")


@pytest.mark.parametrize(("title", "language"), [("Whale song", "en"), ("Schwarze Katzen", "de")])
def test_a_title_without_stop_words_gets_its_language(workspace, title, language):
    result = workspace.suggest(title)
    assert (result.language, len(result.results)) == (language, 1)


def test_an_empty_text_has_no_suggestions(suggest):
    outcome = suggest(b" \n", "--format", "json")
    assert outcome.json["results"] == []
    assert "empty" in outcome.err


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        ("Käfer".encode("latin-1"), [], "not UTF-8"),
        (b"dog", ["--language", "xx"], 'no labels in the language "xx"'),
        (b"dog", ["--threshold", "50"], "from 0 to 1"),
        (b"dog", ["--model", "m", "--no-disambiguation"], "Leave out"),
    ],
)
def test_a_mistake_gets_its_cause(suggest, content, options, cause):
    outcome = suggest(content, *options)
    assert outcome.status == 2
    assert cause in outcome.err


def test_a_text_past_the_limit_is_refused(workspace):
    with pytest.raises(LimitError, match="Split it"):
        workspace.suggest("x" * 50_000_001)


@pytest.fixture
def sky(workspace, add, tmp_path):
    parents = {"sun": [], "moon": [], "star": []}
    workspace.load(turtle_file(tmp_path, turtle_of(parents)), name="animals", replace=True)
    add("The sun is shining.", "The moon is a moon, whereas the sun is a star.")
    workspace.index("c")


def test_fingerprints_are_those_of_eckerts_example(workspace, sky):
    result = workspace.fingerprints("c/auto")
    assert result.document_ids == ["d0", "d1"]
    first, second = (dict(zip(result.uris, row, strict=True)) for row in result.matrix.toarray())
    assert set(first.values()) == {0}
    half = math.log10(2)
    assert second == pytest.approx({EX + "sun": 0, EX + "moon": 2 * half, EX + "star": half})


def test_a_document_shows_its_spans_and_weights(run, sky):
    result = run("document", "c", "d1", "--scaling", "max", "--format", "json").json
    weights = {each["label"]: each["weight"] for each in result["annotations"]}
    assert weights == pytest.approx({"moon": 1, "star": 0.5, "sun": 0})
    marked = "The [moon] is a [moon], whereas the [sun] is a [star]."
    assert marked in run("document", "c", "d1", "--set", "c/auto").out


def test_a_document_of_a_later_batch_has_its_row_of_the_matrix(workspace, batches):
    workspace.index("c")
    whole = workspace.fingerprints("c", tf="bm25", idf="bm25")
    row = zip(whole.uris, whole.matrix.toarray()[57], strict=True)
    annotations = workspace.document("c", "d57", tf="bm25", idf="bm25").annotations
    expected = {uri: weight for uri, weight in row if weight}
    assert {a.uri: a.weight for a in annotations} == pytest.approx(expected)
    assert [a.label for a in annotations] == ["mammal"]


def test_an_unknown_document_or_weighting_is_named(workspace, sky):
    with pytest.raises(NotFoundError, match='no document "d9"'):
        workspace.document("c", "d9")
    with pytest.raises(InputError, match="bm25"):
        workspace.document("c", "d0", tf="bm52")
