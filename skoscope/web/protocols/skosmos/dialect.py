"""How Skosmos reads parameters, words errors and wraps results in JSON-LD."""

from collections.abc import Mapping
from http import HTTPStatus
from typing import Annotated, Any

from fastapi import Depends, Request, Response
from pydantic import BaseModel, BeforeValidator, Field

from skoscope.errors import InputError, NotFoundError
from skoscope.model.vocabulary import DCT, ISOTHES, OWL, RDFS, SKOS, expanded
from skoscope.service.lookup.name_index import first_notations
from skoscope.service.state.revision import Revision
from skoscope.service.views import Served
from skoscope.web.inputs.parameters import Text
from skoscope.web.protocols.adapter import AdaptedRoute
from skoscope.web.responses.router import answer
from skoscope.web.security.roles import view_of

MAX_RESULTS = 10_000

Json = dict[str, Any]

PREFIXES = {"skos": SKOS, "isothes": ISOTHES, "rdfs": RDFS, "dct": DCT, "owl": OWL}
_TERMS: Json = {
    **PREFIXES,
    "onki": "http://schema.onki.fi/onki#",
    "uri": "@id",
    "type": "@type",
    **{name: f"skos:{name}" for name in ("prefLabel", "altLabel", "hiddenLabel", "notation")},
}


def _refusal(status: int, detail: str, headers: Mapping[str, str] | None) -> Response:
    text = f"{status} {HTTPStatus(status).phrase} : {detail}"
    return Response(text.encode(errors="replace"), status, headers, "text/plain")


class SkosmosRoute(AdaptedRoute):
    refusal = staticmethod(_refusal)


Words = Annotated[tuple[Text, ...], Field(max_length=100), BeforeValidator(str.split)]
Count = Annotated[int, Field(ge=0, lt=2**31)]


class Parameters(BaseModel):
    """Those of all calls. An empty one counts as not given, and so does a count of 0."""

    uri: Text = ""
    lang: Text = ""
    labellang: Text = ""
    query: Text = ""
    label: Text = ""
    format: Text = ""
    parent: Text = ""
    group: Text = ""
    vocab: Words = ()
    type: Words = ()
    scheme: Words = ()
    fields: Words = ()
    unique: bool = False
    maxhits: Count = 0
    offset: Annotated[int, Field(ge=0, le=100_000)] = 0
    limit: Count = 0


class Call:
    def __init__(self, request: Request) -> None:
        self.workspace: Served = view_of(request)
        given = {name: value for name, value in request.query_params.items() if value.strip()}
        self.given = Parameters.model_validate(given)
        self.vocab: str | None = request.path_params.get("vocab")

    @property
    def revision(self) -> Revision:
        return self.workspace.revision(self.vocab)

    @property
    def revisions(self) -> list[Revision]:
        """The vocabulary in the path, else those in `vocab`, else all."""
        names = [self.vocab] if self.vocab else self.given.vocab or self.workspace.record.thesauri()
        return [self.workspace.revision(name) for name in dict.fromkeys(names)]

    def language(self, revision: Revision) -> str:
        return self.given.lang or next(iter(revision.thesaurus.languages), "en")

    def required(self, name: str) -> str:
        if not (value := getattr(self.given, name)):
            raise InputError(f"{name} parameter missing")
        return str(value)

    def unknown(self, kind: str = "concept") -> NotFoundError:
        return NotFoundError(f"Could not find {kind} <{self.given.uri}>")


async def _call(request: Request) -> Call:
    return Call(request)


Called = Annotated[Call, Depends(_call)]


def document(body: Json, language: str, **terms: Any) -> Response:
    """`terms` say what the body's own keys mean."""
    return answer(
        {"@context": _TERMS | terms | ({"@language": language} if language else {}), **body}
    )


def link(term: str) -> Json:
    return {"@id": term, "@type": "@id"}


def short(uri: str) -> str:
    known = (
        f"{p}:{uri.removeprefix(space)}" for p, space in PREFIXES.items() if uri.startswith(space)
    )
    return next(known, uri)


def long(name: str) -> str:
    return expanded(name, PREFIXES)


def named(revision: Revision, node: int, language: str) -> Json:
    concept = revision.concept(node, language)
    return {"uri": concept.uri, "prefLabel": concept.label}


def notation(revision: Revision, node: int) -> Json:
    return {"notation": text} if (text := first_notations(revision).get(node)) else {}
