"""JSKOS (https://gbv.github.io/jskos/), as one JSON value or as one object a line."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import orjson

from skoscope.errors import InputError
from skoscope.loaders.files import open_bytes
from skoscope.loaders.formats.builder import (
    BROADER,
    CONCEPT,
    MINTED,
    NARROWER,
    NOTATION,
    RELATED,
    REPLACED_BY,
    TYPE,
    Builder,
    as_uri,
    minted,
)
from skoscope.loaders.json_records import read_records
from skoscope.loaders.lines import numbered_lines, whole_text
from skoscope.loaders.rdf.terms import conventional_tag
from skoscope.loaders.skos.labels import LABELS, NOTES
from skoscope.model.progress import Progress
from skoscope.model.reading import ReadingLog
from skoscope.model.source import Source
from skoscope.model.thesaurus import MAPPINGS
from skoscope.model.vocabulary import DCT, SKOS, local_name

_Item = dict[str, Any]

_SAMPLE = 1 << 16
_START = re.compile(r'\s*(\[\s*)?\{\s*"')
_CONTEXT = re.compile(r'"@context"\s*:\s*(\[\s*)?"https?:\\?/\\?/gbv\.github\.io\\?/jskos')
_JSON_LD = re.compile(r'"@(context|id|graph)"\s*:')
_FIELDS = re.compile(r'"(prefLabel|notation|inScheme|topConcepts|memberSet)"\s*:')
_TAG = re.compile(r"[A-Za-z]{2,8}([-_][A-Za-z\d]{1,8})*")

_SCHEME = SKOS + "ConceptScheme"
_TEXTS = (*LABELS.values(), *NOTES)
_PLAIN = {
    "notation": NOTATION,
    **{n: DCT + n for n in ("identifier", "created", "issued", "modified")},
}
_LINKS = {
    "broader": (BROADER, CONCEPT),
    "narrower": (NARROWER, CONCEPT),
    "related": (RELATED, CONCEPT),
    "replacedBy": (REPLACED_BY, CONCEPT),
    "topConcepts": (SKOS + "hasTopConcept", CONCEPT),
    "inScheme": (SKOS + "inScheme", _SCHEME),
    "topConceptOf": (SKOS + "topConceptOf", _SCHEME),
}
"""Each field's property, and what its members are."""
_KNOWN = {*_TEXTS, *_PLAIN, *_LINKS, "uri", "type", "@context", "deprecated"}
_KNOWN |= {"ancestors", "concepts", "mappings"}


def is_jskos(path: Path) -> bool:
    """JSON with JSKOS's fields, and with its context or no keyword of JSON-LD."""
    with open_bytes(path) as stream:
        sample = stream.read(_SAMPLE)
    start = sample.decode(json.detect_encoding(sample), "replace")
    if not _START.match(start):
        return False
    return bool(_CONTEXT.search(start) or (_FIELDS.search(start) and not _JSON_LD.search(start)))


def read_jskos(path: Path, progress: Progress) -> Source:
    if not is_jskos(path):
        raise InputError(
            f'{path} is not JSKOS: it does not start with objects that have a "prefLabel" or a '
            '"notation". If it is JSON-LD, load it as one JSON value, or as Turtle or N-Triples. '
            "If it holds documents, add it as a corpus."
        )
    reader = _Reader(path, progress)
    for item in _items(path):
        reader.add(item)
    return reader.source()


def _items(path: Path) -> Iterator[Any]:
    first = next(line for _, line in numbered_lines(path) if not line.isspace())
    if first.lstrip().startswith("{") and first.rstrip().endswith("}") and _is_json(first):
        yield from (record for _, record in read_records(path))
        return
    try:
        value = orjson.loads(whole_text(path))
    except orjson.JSONDecodeError as error:
        raise InputError(
            f"{path}, line {error.lineno}: {error.msg}. Correct the file; it must be one JSON "
            "value, or have one object on each line."
        ) from None
    yield from _members(value)


def _is_json(text: str) -> bool:
    try:
        orjson.loads(text)
    except orjson.JSONDecodeError:
        return False
    return True


def _members(value: Any) -> list[Any]:
    """Of a set or a list. A null at its end says only that there are more."""
    found = value if isinstance(value, list) else [value]
    return [member for member in found if member is not None and not isinstance(member, bool)]


def _strings(value: Any) -> list[str]:
    return [str(each) for each in _members(value) if isinstance(each, str | int | float)]


class _Reader:
    def __init__(self, path: Path, progress: Progress) -> None:
        self._skos, self._log = Builder(progress), ReadingLog(path.name, "JSKOS")
        self._waiting: list[tuple[_Item, str, str]] = []
        self._mentions: dict[str, tuple[_Item, str]] = {}
        """Members of sets. They describe a resource only if it has no record of its own."""
        self._described: set[str] = set()

    def add(self, item: Any) -> None:
        if not isinstance(item, dict):
            self._log.leave_out("value", "that is no JSON object", str(item))
        elif "from" in item and "to" in item:
            self._add_mapping(item)
        elif "mappings" in item and ("fromScheme" in item or "toScheme" in item):
            for mapping in _members(item["mappings"]):
                self._add_mapping(mapping)
        elif uri := _uri(item):
            self._describe(item, uri, _kind(item))
        elif "concepts" in item:
            for concept in _members(item["concepts"]):
                self.add(concept)
        else:
            self._log.leave_out("record", "with no URI, notation or label")
        while self._waiting:
            self._describe(*self._waiting.pop())

    def source(self) -> Source:
        while self._mentions:
            uri, (item, kind) = self._mentions.popitem()
            if uri not in self._described:
                self._describe(item, uri, kind)
            while self._waiting:
                self._describe(*self._waiting.pop())
        source = self._skos.source({"dct": DCT, "local": MINTED})
        return replace(source, readings=(self._log.reading(),))

    def _describe(self, item: _Item, uri: str, kind: str) -> None:
        skos = self._skos
        self._described.add(uri)
        if kind == CONCEPT:
            skos.concept(uri)
        skos.links(uri, TYPE, {kind, *filter(None, map(as_uri, _strings(item.get("type"))))})
        if item.get("deprecated") in (True, "true"):
            skos.deprecate(uri)
        for name, value in item.items():
            if name in _TEXTS:
                self._add_texts(uri, name, value)
            elif name in _PLAIN:
                for text in _strings(value):
                    skos.text(uri, _PLAIN[name], text)
            elif name in _LINKS:
                skos.links(uri, _LINKS[name][0], self._named(value, _LINKS[name][1]))
            elif name not in _KNOWN:
                self._log.leave_out("value", f'of the field "{name}", which is not read')
        for concept in _members(item.get("concepts")):
            for member in self._named(concept, CONCEPT, whole=True):
                skos.link(member, SKOS + "inScheme", uri)
        if "ancestors" in item:
            self._add_ancestors(uri, item)
        for mapping in _members(item.get("mappings")):
            self._add_mapping(mapping, uri)

    def _add_texts(self, uri: str, name: str, value: Any) -> None:
        """A key that ends in a hyphen is a language range: it says only that there are more."""
        for tag, texts in value.items() if isinstance(value, dict) else [("", value)]:
            if not tag.endswith("-"):
                language = conventional_tag(tag) if _TAG.fullmatch(tag) and tag != "und" else ""
                for text in _strings(texts):
                    self._skos.text(uri, SKOS + name, text, language)

    def _add_ancestors(self, uri: str, item: _Item) -> None:
        """The nearest comes first. They stand in where `broader` is not given."""
        line = [a for a in _members(item["ancestors"]) if isinstance(a, dict)]
        for at, ancestor in enumerate(line[:-1]):
            line[at] = {"broader": {"uri": _uri(line[at + 1])}, **ancestor}
        if (uris := self._named(line, CONCEPT)) and not _members(item.get("broader")):
            self._skos.link(uri, BROADER, uris[0])

    def _named(self, value: Any, kind: str, whole: bool = False) -> list[str]:
        """The URIs of a set's members."""
        uris = []
        for member in _members(value):
            item = member if isinstance(member, dict) else {"uri": member}
            if not (uri := _uri(item)):
                self._log.leave_out("link", "with no URI, notation or label", str(member))
                continue
            uris.append(uri)
            if whole or _members(item.get("narrower")):
                self._waiting.append((item, uri, kind))
            elif item.get("prefLabel") and uri not in self._described:
                self._mentions[uri] = self._mentions.get(uri, ({}, kind))[0] | item, kind
        return uris

    def _add_mapping(self, mapping: Any, owner: str = "") -> None:
        mapping = mapping if isinstance(mapping, dict) else {}
        sources = _bundle(mapping.get("from")) or [owner] * bool(owner)
        targets, kinds = _bundle(mapping.get("to")), map(local_name, _strings(mapping.get("type")))
        relation = next((kind for kind in kinds if kind in MAPPINGS), "mappingRelation")
        combined = len(targets) > 1 and "memberChoice" not in mapping["to"]
        if len(sources) != 1 or not targets or combined:
            self._log.leave_out("mapping", "to no concept, or to a combination of concepts")
        else:
            self._skos.links(sources[0], SKOS + relation, targets)


def _bundle(bundle: Any) -> list[str]:
    if not isinstance(bundle, dict):
        return []
    sets = (_members(bundle.get(name)) for name in ("memberSet", "memberList", "memberChoice"))
    members = (member for members in sets for member in members if isinstance(member, dict))
    return list(filter(None, (as_uri(f"<{member.get('uri', '')}>") for member in members)))


def _kind(item: _Item) -> str:
    types = _strings(item.get("type"))
    has_members = "topConcepts" in item or "concepts" in item
    return _SCHEME if _SCHEME in types or (has_members and CONCEPT not in types) else CONCEPT


def _uri(item: _Item) -> str | None:
    """Without one of its own, a resource is known by its notation, or else by its label."""
    if stated := "".join(_strings(item.get("uri"))[:1]).strip():
        return as_uri(f"<{stated}>") or minted(stated)
    label = item.get("prefLabel")
    labels = [label[tag] for tag in sorted(label)] if isinstance(label, dict) else label
    key = next(filter(str.strip, _strings(item.get("notation")) + _strings(labels)), None)
    return minted(key) if key else None
