"""Annif's REST API, for the cataloguing systems that speak it."""

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass
from http import HTTPStatus
from importlib.metadata import version
from typing import Annotated, Any

import orjson
from anyio import to_thread
from fastapi import Body, Depends, HTTPException, Query, Response
from pydantic import BaseModel, Field

from skoscope.errors import InputError, NotFoundError
from skoscope.model.document import MAX_DOCUMENT
from skoscope.model.wording import listed
from skoscope.service.corrections.learn import SentDocument, learn_from
from skoscope.service.indexing.suggest import Suggestions
from skoscope.service.lookup.name_index import first_notations
from skoscope.service.state.revision import Revision
from skoscope.service.views import Served
from skoscope.web.api import suggest as suggesting
from skoscope.web.inputs.labels import Relabeller
from skoscope.web.inputs.parameters import Text
from skoscope.web.protocols.adapter import AdaptedRoute, Fields
from skoscope.web.responses.errors import MEDIA_TYPE
from skoscope.web.responses.router import Router, answer
from skoscope.web.security.roles import Calling, Correcting, Seen
from skoscope.web.settings import MAX_PAGE

MAX_DOCUMENTS = 32
MAX_LEARNT = 10_000


def _problem(status: int, detail: str, headers: Mapping[str, str] | None) -> Response:
    title = "Project not found" if status == 404 else HTTPStatus(status).phrase
    text = detail.encode(errors="replace").decode()
    body = {"type": "about:blank", "title": title, "status": status, "detail": text}
    return Response(orjson.dumps(body), status, headers, MEDIA_TYPE)


class _Route(AdaptedRoute):
    refusal = staticmethod(_problem)
    jsonp = False


router = Router(prefix="/v1", route_class=_Route)


@dataclass(frozen=True)
class Project:
    thesaurus: str
    language: str
    model: str | None = None


class Choices(BaseModel):
    limit: Annotated[int, Field(ge=0, lt=2**31)] = 10
    threshold: Annotated[float, Field(ge=0, le=1)] = 0.0
    language: Text = ""
    """Of the labels, not of the text."""


class Document(BaseModel):
    text: Annotated[str, Field(max_length=MAX_DOCUMENT)]
    document_id: Text | None = None


class Batch(BaseModel):
    documents: Annotated[list[Document], Field(max_length=MAX_DOCUMENTS)]


class Subject(BaseModel):
    uri: Text


class IndexedDocument(Document):
    subjects: Annotated[list[Subject], Field(max_length=MAX_PAGE, fail_fast=True)] = []


Indexed = Annotated[list[IndexedDocument], Field(max_length=MAX_LEARNT, fail_fast=True), Body()]


def _languages(revision: Revision) -> tuple[str, ...]:
    return revision.thesaurus.languages or ("en",)


def _projects(workspace: Served, thesauri: list[str]) -> dict[str, Project]:
    """A model may take the name of a project by labels, and so its place."""
    by_labels = {
        f"{name}-{language}": Project(name, language)
        for name in thesauri
        for language in _languages(workspace.revision(name))
    }
    return by_labels | {
        m.name: Project(m.thesaurus, m.language, m.name) for m in workspace.models()
    }


def _project(workspace: Seen, project_id: str) -> Project:
    likely = [name for name in workspace.record.thesauri() if project_id.startswith(f"{name}-")]
    if not (project := _projects(workspace, likely).get(project_id)):
        raise NotFoundError(f"Project '{project_id}' not found. See /v1/projects for the list.")
    return project


Named = Annotated[Project, Depends(_project)]


def _vocab(revision: Revision) -> dict[str, Any]:
    size, languages = int(revision.thesaurus.assignable.sum()), sorted(_languages(revision))
    return {"vocab_id": revision.name, "languages": languages, "size": size, "loaded": True}


def _described(workspace: Served, project_id: str, project: Project) -> dict[str, Any]:
    revision = workspace.revision(project.thesaurus)
    way = f'the model "{project.model}"' if project.model else "its labels"
    return {
        "project_id": project_id,
        "name": f"{project.thesaurus} by {way} ({project.language})",
        "language": project.language,
        "backend": {"backend_id": "skoscope-model" if project.model else "skoscope-labels"},
        "vocab": _vocab(revision),
        "vocab_language": project.language,
        "is_trained": True,
        "modification_time": revision.entry.time,
    }


@router.get("")
@router.get("/")
def information(_: Seen) -> Response:
    return answer({"title": "Annif REST API, served by Skoscope", "version": version("skoscope")})


@router.get("/vocabs")
def vocabs(workspace: Seen) -> Response:
    return answer({"vocabs": [_vocab(workspace.revision(n)) for n in workspace.record.thesauri()]})


@router.get("/projects")
def projects(workspace: Seen) -> Response:
    found = _projects(workspace, workspace.record.thesauri())
    return answer({"projects": [_described(workspace, *each) for each in found.items()]})


@router.get("/projects/{project_id}")
def one_project(workspace: Seen, project_id: str, project: Named) -> Response:
    return answer(_described(workspace, project_id, project))


@router.post("/projects/{project_id}/suggest")
async def suggest(workspace: Seen, project: Named, fields: Fields) -> Response:
    document, choices = Document.model_validate(fields), Choices.model_validate(fields)
    [results] = await _results(workspace, project, [document], choices)
    return answer({"results": results})


@router.post("/projects/{project_id}/suggest-batch")
async def suggest_batch(
    workspace: Seen, project: Named, batch: Batch, choices: Annotated[Choices, Query()]
) -> Response:
    found = await _results(workspace, project, batch.documents, choices)
    pairs = zip(batch.documents, found, strict=True)
    return answer([{"results": each, "document_id": given.document_id} for given, each in pairs])


async def _known_caller(caller: Calling) -> None:
    if caller.role == "anonymous":
        raise HTTPException(403, "To teach a project, give a cataloguer's or an editor's token.")


@router.post("/projects/{project_id}/learn", dependencies=[Depends(_known_caller)])
def learn(workspace: Correcting, caller: Calling, project: Named, given: Indexed) -> Response:
    documents = [
        SentDocument(each.text, tuple(subject.uri for subject in each.subjects), each.document_id)
        for each in given
    ]
    learn_from(workspace, documents, caller.name, project.thesaurus)
    return answer(None)


async def _results(
    workspace: Served, project: Project, documents: list[Document], choices: Choices
) -> list[list[dict[str, Any]]]:
    """The texts join the batches of our own API."""
    options = {
        "model": project.model,
        "language": None if project.model else project.language,  # a model checks the text's
        "limit": min(choices.limit, MAX_PAGE) or 1,
        "threshold": choices.threshold,
    }
    texts = [suggesting.TextToIndex.model_validate({"text": d.text, **options}) for d in documents]
    unchanged = Relabeller(workspace, None)
    found = await asyncio.gather(
        *(suggesting.suggest(workspace, project.thesaurus, t, unchanged) for t in texts)
    )
    return await to_thread.run_sync(_labelled, workspace, project, found, choices)


def _labelled(
    workspace: Served, project: Project, found: list[Suggestions], choices: Choices
) -> list[list[dict[str, Any]]]:
    revision, language = workspace.revision(project.thesaurus), choices.language or project.language
    if language not in (project.language, *_languages(revision)):
        known = listed(_languages(revision), 50, "or")
        raise InputError(f'language "{language}" not supported by vocabulary. Choose {known}.')

    def result(uri: str, label: str, score: float, node: int) -> dict[str, Any]:
        if node >= 0:  # unless an edit came between
            label = revision.concept(node, language).label
        notation = first_notations(revision).get(node)
        return {"uri": uri, "label": label, "notation": notation, "score": score}

    results = []
    for each in found:
        best = each.results[: choices.limit]
        nodes = revision.names.find_all([suggestion.uri for suggestion in best]).tolist()
        results.append(
            [result(s.uri, s.label, s.score, n) for s, n in zip(best, nodes, strict=True)]
        )
    return results
