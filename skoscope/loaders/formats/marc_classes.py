"""MARC 21 classification records, such as those of Dewey, the RVK and the Basisklassifikation."""

from dataclasses import dataclass, field
from urllib.parse import quote

from skoscope.loaders.formats.builder import (
    ALTERNATIVE,
    BROADER,
    MINTED,
    NOTATION,
    PREFERRED,
    SCOPE_NOTE,
    Builder,
)
from skoscope.loaders.formats.marc_headings import add_mappings, cataloguing_language, heading
from skoscope.loaders.formats.marc_identity import Identities
from skoscope.loaders.formats.marc_records import Record, Subfields, subfields, values
from skoscope.loaders.formats.references import Names
from skoscope.model.vocabulary import SKOS

_NOTES = {
    "680": SCOPE_NOTE,
    "685": SKOS + "historyNote",
    **dict.fromkeys(["253", "353"], SKOS + "note"),
    **dict.fromkeys(["683", "684"], SKOS + "editorialNote"),
}
_INDEX_TERMS = ("700", "710", "711", "720", "730", "748", "750", "751", "753", "754")
_INVALID = ("d", "e")  # in 008/08


@dataclass
class _Place:
    """What field 153 says."""

    notation: str = ""
    caption: str = ""
    above: list[str] = field(default_factory=list)
    """Notations, the nearest last."""
    captions_above: list[str] = field(default_factory=list)


class Classes:
    def __init__(self, skos: Builder, identities: Identities) -> None:
        self._skos, self._identities = skos, identities
        self._notations, self._paths, self._captions = Names(), Names(), Names()
        self._places: list[tuple[str, str, _Place]] = []

    def add(self, record: Record, first: dict[str, str], deleted: bool) -> bool:
        """Whether the record has a class number."""
        skos, place = self._skos, _place(subfields(first["153"]))
        if not place.notation:
            return False
        scheme = "".join(values(subfields(first.get("084", "")), "a")[:1])
        name = "/".join(quote(part, safe="") for part in (scheme, place.notation) if part)
        uri = self._identities.uri(record, first, MINTED + name)
        language, terms = cataloguing_language(first.get("040", "")), []
        skos.concept(uri)
        skos.text(uri, NOTATION, place.notation)
        for tag, content in record.fields:
            if tag in _INDEX_TERMS:
                terms.append(heading(parts := subfields(content)))
                add_mappings(skos, uri, parts)
            elif tag in _NOTES:
                skos.text(uri, _NOTES[tag], _note(subfields(content)), language)
        label = place.caption or next(filter(None, terms), place.notation)
        skos.text(uri, PREFERRED, label, language)
        for term in terms:
            skos.text(uri, ALTERNATIVE, "" if term == label else term, language)
        if deleted or first.get("008", "")[8:9] in _INVALID:
            skos.deprecate(uri)
        else:
            self._notations.add(f"{scheme} {place.notation}", uri)
            self._paths.add(_path(scheme, [*place.captions_above, label]), uri)
            self._captions.add(_path(scheme, [label]), uri)
            self._places.append((uri, scheme, place))
        return True

    def add_links(self) -> None:
        """Each class goes below the nearest one above it that the file has."""
        unknown = set()
        for uri, scheme, place in self._places:
            captions = place.captions_above
            found = [self._notations.exactly(f"{scheme} {name}") for name in reversed(place.above)]
            found += [
                self._paths.exactly(_path(scheme, captions[:n]))
                or self._captions.exactly(_path(scheme, [captions[n - 1]]))
                for n in range(len(captions), 0, -1)
            ]
            if parent := next((u for u in found if u and len(u) == 1 and uri not in u), None):
                self._skos.link(uri, BROADER, *parent)
            if found and not found[0]:
                unknown.add(f'"{(place.above or captions)[-1]}"')
        self._skos.warn(
            "Links were left out to classes that no record has",
            sorted(unknown),
            "Export their records too.",
        )


def _path(scheme: str, captions: list[str]) -> str:
    return "\n".join([scheme, *captions])


def _place(parts: Subfields) -> _Place:
    """
    >>> _place(["z1", "a093", "c099", "z1", "e09", "jPlaces"])
    _Place(notation='T1--093-099', caption='Places', above=['T1--09'], captions_above=[])
    """
    place, table, added = _Place(), "", False
    for code, value in ((part[:1], part[1:].strip()) for part in parts):
        if code == "z":
            table = f"T{value}--"
        elif code == "y":  # the next number is from a table that belongs to the last one
            added = True
        elif code == "a":
            place.notation += f":{value}" if place.notation else table + value
            table, added = "", False
        elif code == "e":
            if added and place.above:
                place.above[-1] += f":{value}"
            else:
                place.above.append(table + value)
            table, added = "", False
        elif code == "c":
            place.notation += f"-{value}"
        elif code == "f" and place.above:
            place.above[-1] += f"-{value}"
        elif code in ("h", "k"):
            place.captions_above.append(value)
        elif code == "j":
            place.caption = value
    return place


def _note(parts: Subfields) -> str:
    words = [("-" if p[0] == "c" else " ") + p[1:].strip() for p in parts if p and p[0] in "abceit"]
    return "".join(words).strip()
