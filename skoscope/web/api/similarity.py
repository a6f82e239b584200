"""The similarity of two concepts, and of many pairs, sets and matrices."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

from fastapi import Response
from pydantic import FailFast, Field

from skoscope.model.measure_options import taking
from skoscope.model.thesaurus import Concept
from skoscope.service.output_files import write_tables
from skoscope.service.similarity.concepts import Neighbour, PairSimilarity
from skoscope.service.similarity.sets import SetSimilarity
from skoscope.web.inputs.measure_options import BOUNDED, Measuring
from skoscope.web.inputs.parameters import Finite, Language, Limit, Name, Text
from skoscope.web.inputs.uploads import Uploaded
from skoscope.web.responses.downloads import FILE, download
from skoscope.web.responses.router import Page, Paging, Router
from skoscope.web.security.request_limits import HEAVY
from skoscope.web.security.roles import Private, Seen

router = Router(prefix="/thesauri/{thesaurus}")

Several = Annotated[list[Text], Field(min_length=1, max_length=1_000)]
Many = Annotated[list[Text], Field(min_length=1, max_length=100_000), FailFast()]
Axis = Annotated[list[Text], Field(min_length=1, max_length=5_000)]
Sets = Annotated[
    list[Annotated[list[Text], Field(min_length=1, max_length=100)]],
    Field(min_length=1, max_length=10_000),
    FailFast(),
]
Format = Literal["csv", "parquet"]


class Pairs(Measuring):
    first: Many
    second: Many


class PairsInFile(Measuring):
    upload: Text
    """The id of a table, whose first two columns are scored."""
    words: bool = False
    format: Format = "csv"


class TwoSets(Measuring):
    first: Several
    second: Several


class PairsOfSets(Measuring):
    first: Sets
    second: Sets


class Axes(Measuring):
    rows: Several
    columns: Several | None = None
    """By default the rows."""


class AxesToFile(Measuring):
    rows: Axis
    columns: Axis | None = None
    long: bool = False
    threshold: Finite | None = None
    format: Format = "csv"


@dataclass(frozen=True)
class PairScores:
    scores: list[float]


@dataclass(frozen=True)
class Matrix:
    scores: list[list[float]]
    """A list for each row."""


@router.get("/similarity", tags=["Concepts"])
@taking(BOUNDED)
def similarity(
    workspace: Seen,
    thesaurus: str,
    first: Name,
    second: Name,
    *,
    words: bool = False,
    explain: bool = False,
    **options: Any,
) -> PairSimilarity:
    """The similarity of two concepts. `ic` is intrinsic or an annotation set."""
    return workspace.similarity(
        first, second, words=words, explain=explain, thesaurus=thesaurus, **options
    )


@router.get("/nearest", tags=["Concepts"])
@taking({name: BOUNDED[name] for name in ("measure", "ic", "raw")})
def nearest(
    workspace: Seen,
    thesaurus: str,
    concept: Name,
    *,
    language: Language = None,
    limit: Limit = 10,
    **options: Any,
) -> Page[Neighbour]:
    """The other concepts that are most similar. `ic` is intrinsic or an annotation set."""
    found = workspace.nearest(
        concept, limit=limit, language=language, thesaurus=thesaurus, **options
    )
    return Page(found, 0, None)


@router.get("/subsumers", tags=["Similarity"])
def subsumers(
    workspace: Seen, thesaurus: str, first: Text, second: Text, window: Paging
) -> Page[Concept]:
    """Two concepts' least common subsumers, the nearest first."""
    return window.of(workspace.least_common_subsumers(first, second, thesaurus=thesaurus))


@router.post("/similarities", tags=["Similarity"], dependencies=HEAVY)
def similarities(workspace: Seen, thesaurus: str, body: Pairs) -> PairScores:
    """The score of each pair from two lists of one length."""
    return PairScores(workspace.similarities(thesaurus=thesaurus, **body.given()).tolist())


@router.post("/similarities/export", tags=["Similarity"], dependencies=HEAVY, **FILE)
def score_pairs(
    workspace: Private, uploads: Uploaded, thesaurus: str, body: PairsInFile
) -> Response:
    """The pairs of an uploaded table with their scores."""
    options = body.given("upload", "format")
    tables = workspace.score_pairs(uploads.path(body.upload), thesaurus=thesaurus, **options)
    return download("pairs", body.format, lambda file: write_tables(tables, file))


@router.post("/set-similarity", tags=["Similarity"], dependencies=HEAVY)
def set_similarity(workspace: Seen, thesaurus: str, body: TwoSets) -> SetSimilarity:
    """How similar two sets of concepts are, with each concept's best partner."""
    return workspace.set_similarity(thesaurus=thesaurus, **body.given())


@router.post("/set-similarities", tags=["Similarity"], dependencies=HEAVY)
def set_similarities(workspace: Seen, thesaurus: str, body: PairsOfSets) -> PairScores:
    """The score of each pair of sets from two lists of one length."""
    return PairScores(workspace.set_similarities(thesaurus=thesaurus, **body.given()).tolist())


@router.post("/matrix", tags=["Similarity"], dependencies=HEAVY)
def matrix(workspace: Seen, thesaurus: str, body: Axes) -> Matrix:
    """The score of each row's concept with each column's."""
    return Matrix(workspace.similarity_matrix(thesaurus=thesaurus, **body.given()).tolist())


@router.post("/matrix/export", tags=["Similarity"], dependencies=HEAVY, **FILE)
def export_matrix(workspace: Seen, thesaurus: str, body: AxesToFile) -> Response:
    """A larger matrix as a table."""
    tables = workspace.matrix_tables(thesaurus=thesaurus, **body.given("format"))
    return download("matrix", body.format, lambda file: write_tables(tables, file))
