"""Training and applying models, on a small world in which the right answers are known."""

import random
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import skoscope
from skoscope.errors import ConflictError, InputError, NotFoundError, WorkspaceError
from skoscope.service.indexing.models import model_indexer
from tests.support import EX, corpus_file, turtle_file, turtle_of

CUES = {"dog": "barking", "cat": "purring", "whale": "spouting", "parrot": "squawking"}
NAMED = ["otter", "badger", "heron", "falcon", "lizard", "salmon", "beaver", "weasel"]
FILLERS = ["morning", "river", "winter", "garden", "field", "study", "report", "notes", "island"]
RARE = [f"{a}{b}ix" for a in ("bo", "ku", "mi", "ta", "ve") for b in "dfglnprs"]
WORLD = {"animal": []} | {name: ["animal"] for name in [*CUES, *NAMED, *RARE, "zebra"]}


def documents(count):
    """One subject is only implied by a cue, and one is named. No document is about zebras."""
    rng = random.Random(0)
    rare = iter(RARE)  # each is named once, as many concepts are in a real corpus
    for number in range(count):
        implied, named = rng.choice(list(CUES)), rng.choice(NAMED)
        named = named if number % 3 else next(rare, named)
        yield (
            " ".join(rng.sample([CUES[implied], named, *rng.sample(FILLERS, 3)], 5)),
            [implied, named],
        )


def workspace_in(folder, records):
    workspace = skoscope.Workspace(folder / "workspace")
    workspace.load(turtle_file(folder, turtle_of(WORLD)))
    workspace.add_corpus(corpus_file(folder, records), name="notes")
    return workspace


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    with workspace_in(tmp_path_factory.mktemp("trained"), documents(120)) as workspace:
        workspace.train("notes", name="m")
        yield workspace


@pytest.fixture
def copy(trained, tmp_path):
    with skoscope.Workspace(shutil.copytree(trained.path, tmp_path / "copy")) as workspace:
        yield workspace


def suggested(workspace, text):
    results = workspace.suggest(text, model="m", limit=20).results
    return {result.uri.removeprefix(EX): result for result in results}


def test_implied_and_named_subjects_come_first_and_only_the_named_has_a_span(trained):
    found = suggested(trained, "Purring near an otter")
    assert set(list(found)[:2]) == {"cat", "otter"}
    assert found["cat"].score > 0.5 > found["dog"].score
    assert [(m.start, m.end) for m in found["otter"].matches] == [(16, 21)]
    assert found["cat"].matches == ()


def test_a_concept_that_no_training_document_has_is_found(trained):
    assert set(list(suggested(trained, "barking zebra in winter"))[:2]) == {"dog", "zebra"}


def test_unknown_words_get_five_suggestions_and_no_words_get_none(trained):
    indexer = model_indexer(trained, trained.revision(), "m")
    lengths = indexer.annotate(["", "xyzzy \ud800", " … "]).concepts.lengths
    assert lengths[0] == lengths[2] == 0
    assert lengths[1] >= 5
    assert len(indexer.annotate([])) == 0


def test_a_huge_document_has_its_spans_to_the_end(trained):
    text = "spouting in the river. " * 50_000 + "heron"
    assert suggested(trained, text)["heron"].matches[0].end == len(text)


def test_a_result_depends_on_neither_batch_nor_thread(trained):
    indexer = model_indexer(trained, trained.revision(), "m")
    texts = [text for text, _ in documents(600)]
    together, chosen = indexer.annotate(texts), range(3, 600, 40)
    with ThreadPoolExecutor(3) as pool:
        alone = pool.map(indexer.annotate, ([texts[n]] for n in chosen))
    for number, single in zip(chosen, alone, strict=True):
        start, end = together.concepts.offsets[number : number + 2]
        assert together.concepts[number].tolist() == single.concepts.values.tolist()
        assert together.scores[start:end].tolist() == single.scores.tolist()


def test_one_suggestion_loads_no_heavy_library_and_equals_the_compiled_one(trained):
    script = f"""import sys, skoscope
found = skoscope.Workspace({str(trained.path)!r}).suggest("purring otter", model="m").results
print([r.score for r in found[:5]], {{"numba", "scipy"}} & set(sys.modules))"""
    printed = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    scores = [result.score for result in suggested(trained, "purring otter").values()]
    assert printed.stdout == f"{scores[:5]} set()\n", printed.stderr


def test_a_model_follows_a_new_release(copy, tmp_path):
    gone = ("dog", "whale", "parrot")
    world = {n: above for n, above in WORLD.items() if n not in gone}
    release = turtle_of(world | {"aardvark": ["animal"], "hound": ["animal"]})
    release += """ :dog owl:deprecated true ; dct:isReplacedBy :hound .
        :whale a skos:Concept ; skos:prefLabel "whale"@en ; owl:deprecated true .
        :cat <urn:skoscope:exclude> "true" ."""
    copy.load(turtle_file(tmp_path, release))
    assert set(list(suggested(copy, "barking aardvark"))[:2]) == {"hound", "aardvark"}
    found = suggested(copy, "purring cat, spouting whale, squawking parrot and a heron")
    assert next(iter(found)) == "heron"
    assert not {"cat", *gone} & found.keys()
    assert len(found) >= 5


def test_a_model_refuses_an_unrelated_thesaurus(copy, tmp_path):
    copy.load(turtle_file(tmp_path, turtle_of({"rock": []}), "rocks.ttl"))
    with pytest.raises(InputError, match='trained for "thesaurus"'):
        model_indexer(copy, copy.revision("rocks"), "m")


def test_a_damaged_model_is_named(copy):
    (file,) = (copy.path / "models").iterdir()
    content = bytearray(file.read_bytes())
    content[len(content) // 3 : len(content) // 2] = bytes(len(content) // 2 - len(content) // 3)
    file.write_bytes(content)
    with pytest.raises(WorkspaceError, match='model "m" is missing or damaged'):
        suggested(copy, "otter")


def test_replacing_is_asked_for_and_gives_the_same_model_a_new_identity(copy):
    before, identity = suggested(copy, "otter"), model_indexer(copy, copy.revision(), "m").identity
    with pytest.raises(ConflictError, match="`replace`"):
        copy.train("notes", name="m")
    copy.train("notes", name="m", replace=True)
    assert model_indexer(copy, copy.revision(), "m").identity != identity
    assert suggested(copy, "otter") == before
    assert len(list((copy.path / "models").iterdir())) == 1
    copy.remove_model("m")
    assert list((copy.path / "models").iterdir()) == []
    with pytest.raises(NotFoundError, match="train CORPUS"):
        copy.remove_model("m")


def test_too_few_documents_are_refused(tmp_path):
    with workspace_in(tmp_path, [*documents(19), (" ", ["dog"]), ("otter", [])]) as workspace:
        with pytest.raises(InputError, match=r"has 19 documents .* needs 20"):
            workspace.train("notes", name="m")
        assert workspace.models() == []


def test_texts_without_words_still_train(tmp_path):
    with workspace_in(tmp_path, [("the …", ["dog"])] * 20) as workspace:
        workspace.train("notes", name="m", language="en")
        assert next(iter(suggested(workspace, "morning"))) == "dog"


def test_the_commands_say_what_was_left_out(run, tmp_path):
    records = [*documents(30), ("otter", []), ("Ein Otter", ["otter"], {"language": "de"})]
    run("load", turtle_file(tmp_path, turtle_of(WORLD)))
    run("corpus", "add", corpus_file(tmp_path, records), "--name", "notes")
    outcome = run("train", "notes", "--name", "m", "--format", "json")
    assert (outcome.json["documents"], outcome.json["language"]) == (31, "en")
    for warning in "1 document without", "are few":
        assert warning in outcome.err
    assert [m["corpus"] for m in run("models", "list", "--format", "json").json] == ["notes"]
    assert run("models", "remove", "m").status == 0
    assert run("models", "remove", "m").status == 2
