"""Concepts as the protocol's entities and types.

A concept's id is its URI, unless that has a `#`: OpenRefine puts an id into an address as it is,
and a browser sends nothing that follows a `#`.
"""

import re
from typing import Any
from urllib.parse import unquote

from fastapi import Request

from skoscope.errors import NotFoundError
from skoscope.model.language_tags import language_code
from skoscope.model.thesaurus import Concept
from skoscope.service.linked_data.uri_owners import has_concept
from skoscope.service.lookup.concept_details import ConceptDetails
from skoscope.service.lookup.name_index import name_index
from skoscope.service.lookup.schemes_and_groups import CONCEPT
from skoscope.service.state.cache import derived
from skoscope.service.state.revision import Revision
from skoscope.service.views import Served
from skoscope.web.security.roles import view_of

ANY_CONCEPT = {"id": CONCEPT, "name": "Concept"}

_SHARED_NAMESPACE = re.compile(r"(\S+[/#:])(?<!://)(?!/)\S* \1")
_KEPT = 50_000
_TYPES = 3
_DESCRIPTION = 200  # characters

Json = dict[str, Any]


class Endpoint:
    """The thesaurus and the language that a request's path names."""

    def __init__(self, request: Request) -> None:
        self.workspace: Served = view_of(request)
        name = request.path_params["thesaurus"]
        if "%" in name and name not in self.workspace.record.thesauri():
            name = unquote(name)  # OpenRefine escapes the manifest's addresses once more
        self.revision = revision = self.workspace.revision(name)
        self.language: str | None = request.path_params.get("language")
        if self.language and language_code(self.language) not in revision.thesaurus.languages:
            raise NotFoundError(
                f'"{revision.name}" has no labels in "{self.language}". Leave the language out.'
            )
        self.shown_language = self.language or next(iter(revision.thesaurus.languages), "")
        self.index = name_index(self.workspace, revision)
        self._entities = _entities(revision, self.language)
        shared = _SHARED_NAMESPACE.match(f"{self.index.uris[0]} {self.index.uris[-1]}")
        self.namespace = shared[1] if shared else ""

    def id_of(self, uri: str) -> str:
        """What follows the thesaurus's namespace if that has the `#`, or else `%23` for it."""
        start = self.namespace if "#" in self.namespace else ""
        return (uri.removeprefix(start) or uri).replace("#", "%23")

    def uri_of(self, id: str) -> str:
        """A whole URI serves as an id too."""
        spellings = id, id.replace("%23", "#"), self.namespace + id
        return next((uri for uri in spellings if has_concept(self.revision, uri)), id)

    def reference(self, concept: Concept) -> Json:
        return {"id": self.id_of(concept.uri), "name": concept.label}

    def entity(self, uri: str) -> Json:
        if (entity := self._entities.get(uri)) is None:
            entity = _entity(self, self.index.nodes[uri])
            if len(self._entities) < _KEPT:
                self._entities[uri] = entity
        return entity

    def details(self, id: str) -> ConceptDetails | None:
        if not has_concept(self.revision, uri := self.uri_of(id)):
            return None
        return self.workspace.show(uri, language=self.language, thesaurus=self.revision.name)


@derived
def _entities(revision: Revision, language: str | None) -> dict[str, Json]:
    """By URI, filled as they are asked for."""
    return {}


def _entity(endpoint: Endpoint, node: int) -> Json:
    """Its types are the top concepts above it, and its parents tell it from its namesakes."""
    revision, language, reference = endpoint.revision, endpoint.language, endpoint.reference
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
