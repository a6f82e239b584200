"""Concepts as the protocol's entities and types. A concept's id is its URI."""

from typing import Any

from fastapi import Request

from skoscope.errors import NotFoundError
from skoscope.model.thesaurus import Concept
from skoscope.service.lookups.arrangement import CONCEPT
from skoscope.service.lookups.name_index import name_index
from skoscope.service.publishing.holders import has_concept
from skoscope.service.revision import Revision
from skoscope.service.thesauri.concepts import ConceptDetails
from skoscope.service.views import Served
from skoscope.web.admission.access import view_of

ANY_CONCEPT = {"id": CONCEPT, "name": "Concept"}

_KEPT = 50_000
_TYPES = 3
_DESCRIPTION = 200  # characters

Json = dict[str, Any]


class Endpoint:
    """The thesaurus and the language that a request's path names."""

    def __init__(self, request: Request) -> None:
        self.workspace: Served = view_of(request)
        self.revision = revision = self.workspace.revision(request.path_params["thesaurus"])
        self.language: str | None = request.path_params.get("language")
        if self.language and self.language not in revision.thesaurus.languages:
            raise NotFoundError(
                f'"{revision.name}" has no labels in "{self.language}". Leave the language out.'
            )
        self.shown_language = self.language or next(iter(revision.thesaurus.languages), "")
        self.index = name_index(self.workspace, revision)
        self._entities = revision.derived(("entities", self.language), dict[str, Json])

    def entity(self, uri: str) -> Json:
        if (entity := self._entities.get(uri)) is None:
            entity = _entity(self.revision, self.language, self.index.nodes[uri])
            if len(self._entities) < _KEPT:
                self._entities[uri] = entity
        return entity

    def details(self, uri: str) -> ConceptDetails | None:
        if not has_concept(self.revision, uri):
            return None
        return self.workspace.show(uri, language=self.language, thesaurus=self.revision.name)


def reference(concept: Concept) -> Json:
    return {"id": concept.uri, "name": concept.label}


def _entity(revision: Revision, language: str | None, node: int) -> Json:
    """Its types are the top concepts above it, and its parents tell it from its namesakes."""
    hierarchy, parents = revision.hierarchy, revision.thesaurus.parents
    above = hierarchy.subsumers[node][:-1].tolist()
    tops = [n for n in above if n != hierarchy.concepts and not len(parents[n])][:_TYPES]
    broader = "; ".join(
        revision.concept(parent, language).label for parent in parents[node].tolist()
    )
    return {
        **reference(revision.concept(node, language)),
        "description": broader[:_DESCRIPTION],
        "type": [ANY_CONCEPT, *(reference(revision.concept(top, language)) for top in tops)],
    }
