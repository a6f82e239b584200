"""MARC 21 authority records, and files that hold them or classification records."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from skoscope.errors import InputError
from skoscope.loaders.formats.builder import (
    ALTERNATIVE,
    BROADER,
    DEFINITION,
    MINTED,
    NARROWER,
    NOTATION,
    PREFERRED,
    RELATED,
    REPLACED_BY,
    SCOPE_NOTE,
    Builder,
    minted,
)
from skoscope.loaders.formats.languages import language_tag
from skoscope.loaders.formats.marc_classes import Classes
from skoscope.loaders.formats.marc_headings import (
    add_mappings,
    cataloguing_language,
    heading,
    linked_uris,
    relators,
)
from skoscope.loaders.formats.marc_identity import (
    AGENCY,
    Identities,
    congress_number,
    stated_uris,
    web_uri,
)
from skoscope.loaders.formats.marc_records import (
    Record,
    Subfields,
    binary_records,
    subfields,
    values,
    xml_records,
)
from skoscope.loaders.formats.references import Names
from skoscope.model.progress import Progress
from skoscope.model.reading import ReadingLog
from skoscope.model.source import Source
from skoscope.model.vocabulary import SKOS

_NOTES = {
    "677": DEFINITION,
    "680": SCOPE_NOTE,
    "667": SKOS + "editorialNote",
    "681": SKOS + "example",
    "682": SKOS + "changeNote",
    **dict.fromkeys(["665", "678", "688"], SKOS + "historyNote"),
    **dict.fromkeys(["260", "360"], SKOS + "note"),
}
_RELATIONS = {"g": BROADER, "h": NARROWER}
_RELATORS = {
    **dict.fromkeys(["obal", "obge", "obin", "obpa", BROADER], BROADER),  # the GND's, and SKOS's
    NARROWER: NARROWER,
}
_DELETED, _REFERENCE_ONLY = ("d", "o", "s", "x"), ("b", "c")


class _Tracing(NamedTuple):
    uri: str
    predicate: str
    kind: str
    """The last two digits of the tag, which tell a topic from a place of the same name."""
    heading: str
    ids: list[str]


def read_marcxml(path: Path, progress: Progress) -> Source:
    return _read(path, progress, xml_records)


def read_iso2709(path: Path, progress: Progress) -> Source:
    return _read(path, progress, binary_records)


def _read(path: Path, progress: Progress, records: Callable[[Path], Iterable[Record]]) -> Source:
    shared: frozenset[str] = frozenset()
    while True:
        identities = Identities(shared)
        source = _Authorities(path, progress, identities).read(records(path))
        if not identities.disputed:
            return source
        shared |= identities.disputed


class _Authorities:
    def __init__(self, path: Path, progress: Progress, identities: Identities) -> None:
        self._path, self._skos, self._identities = path, Builder(progress), identities
        self._classes = Classes(self._skos, identities)
        self._ids, self._headings, self._variants = Names(), Names(), Names()
        self._tracings: list[_Tracing] = []
        self._deleted: list[tuple[str, str]] = []

    def read(self, records: Iterable[Record]) -> Source:
        log, kinds = ReadingLog(self._path.name), set()
        for position, record in enumerate(records, 1):
            first, deleted = dict(reversed(record.fields)), record.leader[5:6] in _DELETED
            if record.leader[6:7].strip() not in ("z", "w", ""):
                reason = "of another kind, such as bibliographic"
            elif "153" in first and self._classes.add(record, first, deleted):
                kinds.add("classification")
                continue
            elif record.leader[6:7] != "w" and self._add(record, first, deleted):
                kinds.add("authorities")
                continue
            else:
                reason = "with no established heading or class number"
            log.leave_out("record", reason, first.get("001", "").strip() or f"number {position}")
        if not kinds:
            raise InputError(
                f"{self._path} has no MARC 21 authority record with a heading (type z, with a 1XX "
                "field) and no classification record (type w, with 153). Export the authority "
                "file. If these are bibliographic records, add them as a corpus."
            )
        self._add_links()
        self._classes.add_links()
        log.format = "MARC 21 " + " and ".join(sorted(kinds))
        return replace(self._skos.source({"local": MINTED}), readings=(log.reading(),))

    def _add(self, record: Record, first: dict[str, str], deleted: bool) -> bool:
        tag = next((tag for tag, _ in record.fields if tag[:1] == "1"), "")
        label, number = heading(subfields(first.get(tag, ""))), first.get("001", "").strip()
        if first.get("008", "")[9:10] in _REFERENCE_ONLY or not (label or (deleted and number)):
            return False
        uri = self._identities.uri(record, first, minted(number or label))
        language = cataloguing_language(first.get("040", ""))
        self._skos.concept(uri)
        self._skos.text(uri, PREFERRED, label, language)
        self._skos.text(uri, NOTATION, number)
        if "024" in first:
            others = (other for other in stated_uris(record) if other != uri)
            self._skos.links(uri, SKOS + "closeMatch", others)
        for name in number.replace(" ", ""), congress_number(first), uri:
            self._ids.add(name, uri)
        if deleted:
            self._skos.deprecate(uri)
            self._deleted.append((uri, tag[1:] + label))
        else:
            self._headings.add(tag[1:] + label, uri)
        for tag, field in record.fields:
            if tag[:1] in "457" or tag in _NOTES:
                self._add_field(uri, tag, subfields(field), language)
        return True

    def _add_field(self, uri: str, tag: str, parts: Subfields, language: str) -> None:
        if tag in _NOTES:
            self._skos.text(uri, _NOTES[tag], " ".join(values(parts, "abi")), language)
            for target in values(parts, "0") if tag == "682" else ():
                self._tracings.append(_Tracing(uri, REPLACED_BY, "", "", [target]))
        elif tag[:1] == "4":
            self._skos.text(uri, ALTERNATIVE, variant := heading(parts), language)
            self._variants.add(tag[1:] + variant, uri)
        elif tag[:1] == "5":
            stated = [_RELATIONS.get(code[:1]) for code in values(parts, "w")]
            stated += map(_RELATORS.get, relators(parts))
            predicate = next(filter(None, stated), RELATED)
            ids = values(parts, "01")
            self._tracings.append(_Tracing(uri, predicate, tag[1:], heading(parts), ids))
        else:
            add_mappings(self._skos, uri, parts)
            if uri in linked_uris(parts):  # its heading in another language, as in "$2 yso/swe"
                other = language_tag("".join(values(parts, "2")).partition("/")[2])
                if other and other != language:
                    self._skos.text(uri, PREFERRED, heading(parts), other)

    def _add_links(self) -> None:
        unknown = []
        for uri, predicate, kind, label, ids in self._tracings:
            found: set[str] = set()
            for name in ids:
                found = found or self._ids.find(AGENCY.sub("", name).replace(" ", ""))
            found = found or self._headings.find(kind + label)
            found = found or set(filter(None, map(web_uri, ids)))
            if len(found) == 1:
                self._skos.link(uri, predicate, *found)
            else:
                unknown.append(f'"{label or "".join(ids[:1])}"')
        for uri, label in self._deleted:  # a replaced heading lives on as its successor's variant
            for successor in self._variants.find(label) - {uri}:
                self._skos.link(uri, REPLACED_BY, successor)
        self._skos.warn(
            "Links were left out to headings that no record has, or several",
            sorted(set(unknown)),
            "Export their records too, or give their control numbers in $0.",
        )
