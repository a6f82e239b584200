import asyncio
import json
from concurrent.futures import ThreadPoolExecutor

import pytest

import skoscope
from skoscope import edits
from skoscope.model.records import plain
from skoscope.web.responses.request_batches import Batches
from tests.service_process import bearer
from tests.service_thread import serving
from tests.support import EX, corpus_file, turtle_file, turtle_of

PARENTS = {"tax": [], "toll": ["tax"], "duty": ["tax"], "road": []}
TEXTS = ["A toll, and more tolls.", "No duty on this road.", "The toll road.", "Toll and tax."]
T = "/thesauri/t"


def filled(folder):
    workspace = skoscope.Workspace(folder / "ws")
    workspace.load(turtle_file(folder, turtle_of(PARENTS)), name="t")
    workspace.add_corpus(
        corpus_file(folder, [(t, ["tax"]) for t in TEXTS]), name="c", language="en"
    )
    workspace.index("c")
    return workspace


@pytest.fixture(scope="module")
def both(tmp_path_factory):
    with filled(tmp_path_factory.mktemp("ws")) as workspace, serving(workspace.path) as service:
        yield workspace, service.api


def test_the_map_comes_as_a_structure_and_values_for_its_nodes(both):
    _, api = both
    structure = api.get(f"{T}/map").json()
    query = {"analysis": "frequency", "set": "c/auto", "cumulative": True}
    values = api.get(f"{T}/map/values", params=query).json()
    by_label = dict(zip(structure["labels"], values["values"], strict=True))
    assert by_label == {"toll": 3, "duty": 1, "tax": 5, "road": 2, "t": 7}
    assert structure["revision"] == values["revision"] == 1


def test_evidence_is_counted_whole_and_paged_by_document(both):
    query = {"concept": "toll", "set": "c/auto", "offset": 1, "limit": 1}
    found = both[1].get(f"{T}/evidence", params=query).json()
    assert found["words"] == [{"text": "toll", "count": 3}, {"text": "tolls", "count": 1}]
    assert (found["documents"], found["total"], found["matches"]) == (3, 3, 4)
    assert [(p["before"], p["match"], p["after"]) for p in found["items"]] == [
        ("The ", "toll", " road.")
    ]
    manual = both[1].get(f"{T}/evidence", params={"concept": "tax", "set": "c/manual"}).json()
    assert (manual["documents"], manual["items"]) == (4, [])


@pytest.mark.parametrize(
    ("query", "status"),
    [
        ("concept?concept=http%3A%2F%2Fexample.org%2Ftoll&language=de", 200),
        ("concept?concept=tax&concept=%74oll+", 200),
        ("concept?concept=toll%253A", 404),
        ("concept", 422),
        ("complete?q=T&limit=1", 200),
        ("complete?q=%C3%A4%FF&other", 200),
        ("complete?q=t&limit=101", 422),
        ("similarity?first=toll&second=duty&measure=path&raw=1", 200),
        ("similarity?first=toll&second=duty&ic=c%2Fauto&explain=true", 200),
        ("similarity?first=toll&second=duty&measure=none", 422),
    ],
)
def test_look_ups_read_their_parameters_and_give_a_tag(both, query, status):
    api, url = both[1], f"{T}/{query}"
    answer = api.get(url)
    assert answer.status_code == status
    if status == 200:
        assert api.get(url, headers={"If-None-Match": answer.headers["etag"]}).status_code == 304


def test_texts_that_arrive_together_get_what_each_gets_alone(both):
    workspace, api = both
    asked = [{"text": text, "limit": limit} for text in [*TEXTS, " "] for limit in (1, 5)] * 4
    with ThreadPoolExecutor(16) as pool:
        found = list(pool.map(lambda body: api.post(f"{T}/suggest", json=body).json(), asked))
    assert found == json.loads(json.dumps([plain(workspace.suggest(**body)) for body in asked]))
    assert api.post(f"{T}/suggest", json={"text": "a", "model": "none"}).status_code == 404


def test_one_failure_in_a_batch_is_not_the_others():
    sizes = []

    def inverses(numbers):
        sizes.append(len(numbers))
        return [1 / number for number in numbers]

    async def ask():
        batches = Batches()
        answers = (batches.answer("kind", number, inverses) for number in (2, 0, 4))
        return await asyncio.gather(*answers, return_exceptions=True)

    half, failure, quarter = asyncio.run(ask())
    assert (half, type(failure), quarter, sizes[0]) == (0.5, ZeroDivisionError, 0.25, 3)


def test_warm_answers_follow_edits_releases_and_revoked_tokens(tmp_path):
    with filled(tmp_path) as workspace:
        workspace.release("v1")
        token = bearer(workspace.add_token("desk"))
        with serving(workspace.path, public="thesauri") as service:

            def below_tax(headers):
                query = {"concept": EX + "tax"}
                return service.api.get(f"{T}/concept", params=query, headers=headers).json()

            assert {below_tax(who)["hyponyms"] for who in [token, {}] * 20} == {2}
            workspace.edit(edits.Create("levy", parents=("tax",)))
            assert [below_tax(who)["hyponyms"] for who in [token, {}] * 20] == [3, 2] * 20
            workspace.release("v2")
            assert below_tax({})["hyponyms"] == 3
            workspace.remove_token("desk")
            assert below_tax(token)["status"] == 401
