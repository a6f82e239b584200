"""Documents that were appended after a set was made."""

import pytest

import skoscope
from tests.support import ANIMALS, turtle_file, turtle_of


@pytest.mark.parametrize("match", ["bm25", "cosine"])
def test_they_change_no_score_until_they_are_indexed(tmp_path, match):
    def scores():
        return [hit.score for hit in ws.search("dog whale", match=match, label_words=0).results]

    with skoscope.Workspace() as ws:
        ws.load(turtle_file(tmp_path, turtle_of(ANIMALS)))
        ws.add_corpus(["A dog, a dog and a cat", "A dog", "A whale", "A cat"], name="texts")
        ws.index("texts")
        before = scores()
        ws.append_documents([f"Text {number}" for number in range(20)], corpus="texts")
        assert len(before) == 3
        assert scores() == pytest.approx(before)
