"""Ad hoc Cypher."""

from typing import Annotated, Any, Literal, cast

from fastapi import Response
from pydantic import Field

from skoscope.errors import LimitError
from skoscope.model import querying
from skoscope.model.querying import QueryResult
from skoscope.web.inputs.cancellation import CANCELLABLE
from skoscope.web.inputs.parameters import Body, Number, Text
from skoscope.web.responses.router import Router
from skoscope.web.security.roles import Seen

router = Router(tags=["Queries"])

MAX_PARAMETERS = 100


class CypherQuery(Body):
    query: Annotated[str, Field(max_length=querying.MAX_QUERY_LENGTH)]
    parameters: dict[Text, Any] = Field({}, max_length=MAX_PARAMETERS)
    thesaurus: Text | None = None
    revision: Number | Text | None = None
    """A revision's number or a release's name."""
    limit: int = Field(querying.ROWS, ge=1, le=querying.MAX_SERVED_ROWS)
    timeout: float = Field(querying.SECONDS, gt=0, le=querying.MAX_SERVED_SECONDS)
    """Seconds."""


@router.post("/cypher", dependencies=CANCELLABLE, responses={200: {"content": {"text/csv": {}}}})
def cypher(
    workspace: Seen,
    body: CypherQuery,
    format: Literal["json", "csv"] = "json",
    spreadsheet: bool = False,
) -> QueryResult:
    """Answer a query that only reads, from an embedded copy of what the caller may see.

    CSV has every row, unless you give a `limit`. Then the header `Skoscope-Truncated` says whether
    there were more. `spreadsheet` writes concepts, paths and lists for people, and not as JSON.
    """
    whole = format == "csv" and "limit" not in body.model_fields_set
    limit = querying.MAX_ROWS if whole else body.limit
    result = workspace.cypher(**body.given("limit"), limit=limit, embedded=True)
    if format == "json":
        return result
    if whole and result.truncated:
        raise LimitError(
            f"The result has more than {limit:,} rows. "
            "Ask for it in parts, with ORDER BY, SKIP and LIMIT."
        )
    headers = {"Skoscope-Truncated": str(result.truncated).lower()}
    text = (result.readable() if spreadsheet else result).csv()
    return cast(QueryResult, Response(text, headers=headers, media_type="text/csv"))
