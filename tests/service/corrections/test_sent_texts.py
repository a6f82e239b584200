"""The corpus of the texts that programs send to teach the models."""

import pytest

from skoscope.errors import NotFoundError
from skoscope.service.corrections.learn import SentDocument, learn_from
from skoscope.service.views import Published
from tests.support import EX

SECRET = "An embargoed thesis on lavender and a dog and a cat"


def teach(ws, subject, text=SECRET):
    learn_from(ws, [SentDocument(text, (EX + subject,), None)], "a")


def test_visitors_see_neither_the_texts_nor_what_is_made_of_them(ws):
    teach(ws, "bee")
    teach(ws, "owl", "A second text on a dog and a cat")
    ws.index("annif-zoo")
    ws.cluster_terms("annif-zoo/auto", name="classes")
    assert len(ws.search("embargoed", match="words").results) == len(ws.clusterings()) == 1
    with Published(ws, corpora=True) as visitor:
        assert [each.name for each in visitor.corpora()] == ["new", "old"]
        assert "annif" not in repr([*visitor.annotation_sets(), *visitor.clusterings()])
        assert not visitor.search("embargoed", match="words").results
        assert visitor.clusterings() == []
        with pytest.raises(NotFoundError, match=r"There is new and old\."):
            visitor.search("embargoed", corpora="annif-zoo", match="words")


def test_they_never_join_a_corpus_that_somebody_has_added(ws):
    ws.add_corpus(["A public text"], name="annif-zoo")
    teach(ws, "bee")
    assert {"annif-zoo": 1, "annif-zoo-2": 1}.items() <= {
        each.name: each.documents for each in ws.corpora()
    }.items()


def test_a_text_that_is_sent_again_after_a_rename_replaces_its_subjects(ws):
    teach(ws, "bee")
    ws.rename_thesaurus("zoo", "fauna")
    teach(ws, "owl")
    assert [each.name for each in ws.corpora()] == ["annif-zoo", "new", "old"]
    assert [each.added[0].label for each in ws.corrections("annif-zoo")] == ["Owl"]
