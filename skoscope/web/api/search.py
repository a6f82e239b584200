"""Searching for documents, and scoring searches against relevance judgements."""

from typing import Annotated

from fastapi import Query
from pydantic import Field

from skoscope.model.measure_options import DEFAULTS
from skoscope.service.corpora.annotations import find_set
from skoscope.service.search.options import SearchOptions as Usual
from skoscope.service.search.relevance import RetrievalScores
from skoscope.service.search.search import SearchResult
from skoscope.web.inputs.labels import Relabeller
from skoscope.web.inputs.parameters import Body, Conditions, Finite, Limit, Text, Texts
from skoscope.web.responses.messages import with_worded_warnings
from skoscope.web.responses.router import Router
from skoscope.web.security.request_limits import HEAVY
from skoscope.web.security.roles import Seen

router = Router(tags=["Search"], dependencies=HEAVY)

MAX_TOPICS = 1_000

Weight = Annotated[float, Field(ge=0, le=1)]
Grades = Annotated[dict[Text, Annotated[int, Field(ge=-100, le=100)]], Field(fail_fast=True)]
Scores = Annotated[dict[Text, Finite], Field(fail_fast=True)]


class Searching(Body):
    corpora: Texts = ()
    """Each is CORPUS or CORPUS/SET. By default, every corpus that has annotations."""
    concepts: Texts = ()
    like: Text | None = None
    """The id of a document whose concepts to look for."""
    match: Text = Usual.match
    tf: Text = Usual.tf
    idf: Text = Usual.idf
    narrower: Weight = Usual.narrower
    related: Weight = Usual.related
    similar: Weight = Usual.similar
    neighbours: Limit = Usual.neighbours
    measure: Text = Usual.measure
    ic: Text = DEFAULTS["ic"]
    classification: Text | None = None
    """A stored clustering or a thesaurus."""
    classes: Text = Usual.classes
    classmates: Weight = Usual.classmates
    words: Weight = Usual.words
    label_words: Weight = Usual.label_words
    where: Conditions = ()
    branch: Text | None = None
    language: Text | None = None
    thesaurus: Text | None = None


class Search(Searching):
    q: Annotated[str, Field(max_length=10_000)] = ""
    offset: int = Field(0, ge=0, le=10_000_000)
    limit: Limit = 10
    counts: bool = False
    """Count the documents found in each top branch, or in each child of `branch`."""
    labels: Text | None = None
    """The language of the labels to show. By default that of the query."""


class Judging(Body):
    judgements: Annotated[dict[Text, Grades], Field(fail_fast=True)] = Field(max_length=MAX_TOPICS)
    """By topic, each judged document's grade."""
    topics: Annotated[dict[Text, Text], Field(fail_fast=True)] | None = Field(
        None, max_length=MAX_TOPICS
    )
    """By topic, the text to search for."""
    run: Annotated[dict[Text, Scores], Field(fail_fast=True)] | None = Field(
        None, max_length=MAX_TOPICS
    )
    """By topic, each found document's score. It is scored in place of a search."""
    cutoff: Limit = 10
    depth: Limit = 1_000
    search: Searching = Searching()


@router.get("/search")
def search(workspace: Seen, asked: Annotated[Search, Query()]) -> SearchResult:
    """The best documents for a text, for concepts, or like a document."""
    options = asked.given("q", "labels")
    options["corpora"] = asked.corpora or None
    found = with_worded_warnings(workspace.search(asked.q, **options), workspace.path)
    if not (asked.labels and found.annotation_sets):
        return found
    thesaurus = asked.thesaurus or find_set(workspace, found.annotation_sets[0]).thesaurus
    return Relabeller(workspace, asked.labels)(found, thesaurus)


@router.post("/relevance")
def relevance(workspace: Seen, body: Judging) -> RetrievalScores:
    """Score searches or a run against relevance judgements."""
    options = body.search.model_dump(exclude_defaults=True)
    return workspace.relevance(**body.given("search"), **options)
