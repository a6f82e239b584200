"""A set is indexed anew between a reader's finding it and reading it."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from fastapi.testclient import TestClient

import skoscope
from skoscope.errors import ReplacedError
from skoscope.service.views import Served
from skoscope.storage.database import Database
from skoscope.storage.mapped import Recipe, drop_outdated, mapped_parts
from skoscope.web.app import create_app
from skoscope.web.settings import Settings
from tests.support import corpus_file, turtle_file, turtle_of


@pytest.fixture
def overtaken(tmp_path):
    """A workspace whose first search is overtaken by another's `index`."""
    with skoscope.Workspace(tmp_path / "ws") as other:
        other.load(turtle_file(tmp_path, turtle_of({"tax": [], "toll": ["tax"]})))
        other.add_corpus(corpus_file(tmp_path, [("a toll", [])]), name="c", language="en")
        other.index("c")
        waiting = [lambda: other.index("c", limit=1)]

        def progress(step, done, total):
            if waiting and step == "Building the search index":
                with ThreadPoolExecutor(1) as elsewhere:
                    elsewhere.submit(waiting.pop()).result()

        with Served(other.path, progress=progress) as served:
            yield served
        assert not waiting


def test_the_library_says_so_and_does_not_call_it_damage(overtaken):
    with pytest.raises(ReplacedError, match="Ask again"):
        overtaken.search("toll")
    assert [hit.document_id for hit in overtaken.search("toll").results] == ["d0"]


def test_the_service_answers_from_the_new_set(overtaken):
    client = TestClient(create_app(overtaken, Settings(), "secret"), base_url="http://127.0.0.1")
    answer = client.get("/api/v1/search?q=toll", headers={"Authorization": "Bearer secret"})
    assert [hit["document_id"] for hit in answer.json()["results"]] == ["d0"]


def test_a_search_index_that_is_dropped_while_it_is_filled_is_no_failure_of_the_disk(tmp_path):
    database, recipe = Database(tmp_path), Recipe("postings", ["gone.parquet"])

    def overtaken():
        drop_outdated(database)
        return {"numbers": np.arange(3)}

    with pytest.raises(ReplacedError):
        mapped_parts(database, recipe, overtaken)
    again = mapped_parts(database, recipe, lambda: {"numbers": np.arange(3)})
    assert again["numbers"].tolist() == [0, 1, 2]
