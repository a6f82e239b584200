"""Skosmos's `search` and `lookup`."""

import heapq
import re
from collections.abc import Iterator
from itertools import islice

import numpy as np
from fastapi import Response

from skoscope.errors import NotFoundError
from skoscope.model.arrays import Flags
from skoscope.model.thesaurus import MAPPINGS, LabelKind, language_code
from skoscope.service.lookup.name_index import name_index
from skoscope.service.lookup.reconciliation import Condition, meeting
from skoscope.service.lookup.schemes_and_groups import arrangement
from skoscope.service.lookup.wildcards import LabelHit, labelled, labels_like
from skoscope.service.state.revision import Revision
from skoscope.web.protocols.skosmos.dialect import (
    MAX_RESULTS,
    Call,
    Called,
    Json,
    SkosmosRoute,
    document,
    long,
    named,
    notation,
    short,
)
from skoscope.web.responses.router import Router

routes = Router(route_class=SkosmosRoute)

_MATCHED = ("matchedPrefLabel", "altLabel", "hiddenLabel")
_LINKS = ("broader", "narrower", "related")
_FIELDS = (*_LINKS, *MAPPINGS, "definition", "scopeNote")
_LINKS_SHOWN = 100
_WITH_FIELDS = 1_000  # results


@routes.get("/search")
@routes.get("/{vocab}/search")
def search(call: Called) -> Response:
    given = call.given
    if not (given.parent or given.group):
        call.required("query")
    streams = [_hits(call, revision) for revision in call.revisions]
    most = _WITH_FIELDS if given.fields else MAX_RESULTS
    end = given.offset + min(given.maxhits or most, most)
    found = islice(heapq.merge(*streams, key=lambda each: each[1].key), given.offset, end)
    results = [_result(call, *each) | _fields(call, *each) for each in found]
    terms: Json = {name: f"skos:{name}" for name in given.fields if name in _FIELDS}
    terms["results"] = {"@id": "onki:results", "@container": "@list"}
    terms["prefLabels"] = {"@id": "skos:prefLabel", "@container": "@language"}
    return document({"uri": "", "results": results}, given.labellang or given.lang, **terms)


@routes.get("/{vocab}/lookup")
def lookup(call: Called) -> Response:
    revision, label = call.revision, call.required("label")
    if not (hits := labelled(revision, label, call.given.lang)):
        raise NotFoundError(f"Could not find label '{label}'")
    distinct = {hit.node: hit for hit in reversed(hits)}
    results = [
        _result(call, revision, hit) for hit in islice(reversed(distinct.values()), MAX_RESULTS)
    ]
    return document({"result": results}, call.given.lang, result="onki:results")


def _hits(call: Call, revision: Revision) -> Iterator[tuple[Revision, LabelHit]]:
    given, allowed = call.given, _allowed(call, revision)
    hits = labels_like(
        revision, given.query or "*", language=given.lang, allowed=allowed, unique=given.unique
    )
    return ((revision, hit) for hit in hits)


def _allowed(call: Call, revision: Revision) -> Flags | None:
    given, arranged, flags = call.given, arrangement(call.workspace, revision), []
    if given.type:
        flags.append(arranged.of_types([long(name) for name in given.type]))
    if given.scheme:
        flags.append(arranged.in_schemes([*given.scheme]))
    if given.group:
        flags.append(arranged.in_group(given.group))
    if given.parent:
        below = [Condition("broader", (given.parent,))]
        flags.append(meeting(revision, name_index(call.workspace, revision), below))
    return np.asarray(np.logical_and.reduce(flags)) if flags else None


def _language(call: Call, hit: LabelHit) -> str:
    return call.given.labellang or call.given.lang or hit.language


def _result(call: Call, revision: Revision, hit: LabelHit) -> Json:
    result = named(revision, hit.node, _language(call, hit))
    types = arrangement(call.workspace, revision).types(result["uri"])
    result |= {"type": [*map(short, types)], "localname": re.split("[/#:]", result["uri"])[-1]}
    result |= {"lang": hit.language, **notation(revision, hit.node), "vocab": revision.name}
    if hit.kind != LabelKind.PREFERRED or hit.text != result["prefLabel"]:
        result[_MATCHED[hit.kind]] = hit.text
    return result


def _fields(call: Call, revision: Revision, hit: LabelHit) -> Json:
    if not (wanted := call.given.fields):
        return {}
    language, found = _language(call, hit), Json()
    concept = call.workspace.show(
        revision.concept(hit.node), language=language, thesaurus=revision.name
    )
    for name in _LINKS:
        others = getattr(concept, name)[:_LINKS_SHOWN]
        found[name] = [{"uri": other.uri, "prefLabel": other.label} for other in others]
    for mapping in concept.mappings:
        found.setdefault(mapping.relation, []).append({"uri": mapping.uri})
    for note in concept.notes:
        if note.language in ("", language_code(language)):
            found.setdefault(note.kind, []).append(note.text)
    fields = {name: found[name] for name in wanted if name in _FIELDS and found.get(name)}
    if "prefLabel" in wanted:
        fields["prefLabels"] = {t.language: t.text for t in concept.labels if t.kind == "preferred"}
    return fields
