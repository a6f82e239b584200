"""Concepts for a text."""

from typing import Annotated

from anyio import CapacityLimiter, to_thread
from pydantic import Field

from skoscope.model.document import MAX_DOCUMENT
from skoscope.service.indexing.options import IndexingOptions
from skoscope.service.indexing.suggest import Suggestions, suggest_for_each
from skoscope.web.inputs.labels import Relabelling
from skoscope.web.inputs.parameters import Body, Limit, Text
from skoscope.web.responses.request_batches import Batches
from skoscope.web.responses.router import Router
from skoscope.web.security.roles import Seen

router = Router(tags=["Concepts"])

_SHORT = 20_000
"""Characters. Longer texts queue apart and are read singly: one may take 50 times its size."""

LONG_AT_ONCE = 2

_batches: Batches[str, Suggestions] = Batches()
_long = CapacityLimiter(LONG_AT_ONCE)


class TextToIndex(Body):
    text: Annotated[str, Field(max_length=MAX_DOCUMENT)]
    model: Text | None = None
    """A trained model. Without one, the thesaurus's labels are matched."""
    language: Annotated[str | None, Field(max_length=50)] = None
    """The text's. By default it is detected."""
    limit: Limit = 10
    threshold: Annotated[float, Field(ge=0, le=1)] = 0.0
    disambiguate: bool = True


@router.post("/thesauri/{thesaurus}/suggest")
async def suggest(
    workspace: Seen, thesaurus: str, asked: TextToIndex, relabel: Relabelling
) -> Suggestions:
    """The best concepts for a text. A match's `start` and `end` count Unicode code points."""
    options = IndexingOptions(asked.model or None, asked.disambiguate, asked.limit, asked.threshold)

    def for_each(texts: list[str]) -> list[Suggestions]:
        found = suggest_for_each(workspace, texts, options, asked.language, thesaurus)
        return relabel(found, thesaurus)

    if len(asked.text) > _SHORT:
        return (await to_thread.run_sync(for_each, [asked.text], limiter=_long))[0]
    kind = workspace, thesaurus, options, asked.language, relabel.language
    return await _batches.answer(kind, asked.text, for_each)
