"""A concept as a MARC 21 subject field, and field 883, which says that a machine assigned it."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from skoscope.loaders.formats.marc_records import Record, subfields, values
from skoscope.loaders.writers.marc_splicing import Field

TAGS = "600", "610", "611", "630", "647", "648", "650", "651", "655"

_SOURCES = {
    "d-nb.info/gnd/": "gnd",
    "zbw.eu/stw/": "stw",
    "id.nlm.nih.gov/mesh/": "mesh",
    "id.loc.gov/authorities/subjects/": "lcsh",
    "id.loc.gov/authorities/childrensSubjects/": "lcshac",
    "id.loc.gov/authorities/genreForms/": "lcgft",
    "id.worldcat.org/fast/": "fast",
    "lod.nal.usda.gov/nalt/": "nal",
    "www.yso.fi/onto/yso/": "yso",
    "aims.fao.org/aos/agrovoc/": "agrovoc",
    "vocab.getty.edu/aat/": "aat",
}
"""The codes of the Library of Congress's list of subject heading sources, by the URIs' start."""
_INDICATORS = {
    "lcsh": "0",
    "lcshac": "1",
    "mesh": "2",
    "nal": "3",
    "": "4",
    "cash": "5",
    "rvm": "6",
}
_BY_LANGUAGE = {
    "yso": {"fi": "yso/fin", "sv": "yso/swe", "en": "yso/eng"},
    "agrovoc": {"fr": "agrovocf", "es": "agrovocs"},
}
_TAGS_BY_CLASS = {
    "600": r"(Und|D)ifferentiatedPerson|Person|Family|PersonalName|FamilyName",
    "610": r"(OrganOf)?CorporateBody|CorporateName|Company|Organization",
    "611": r"(SeriesOf)?ConferenceOrEvent|ConferenceName",
    "630": r"(Musical)?Work|Title",
    "648": r"Temporal",
    "651": r"Geographic(alDescriptor)?|Place(OrGeographicName)?|NaturalGeographicUnit|Country"
    r"|TerritorialCorporateBodyOrAdministrativeUnit|AdministrativeUnit|MemberState",
    "655": r"GenreForm|PublicationType",
}
"""The classes of the GND's ontology, MADS, MeSH and schema.org, without their namespaces."""
_TAGS_BY_NOTATION = {("mesh", "Z"): "651", ("mesh", "V"): "655", ("stw", "G"): "651"}
_QUALIFIED = re.compile(r"([^()]+) \(([^()]+)\)")
_CONTROLS = re.compile(r"[\x00-\x20\x7f-\x9f\ufffe\uffff]+")


class Provenance(NamedTuple):
    process: str
    date: str
    """As in 20240131."""
    agency: str | None


def source_of(uri: str, language: str) -> str:
    """Empty for a vocabulary that is not known here.

    >>> [source_of("http://aims.fao.org/aos/agrovoc/c_1", code) for code in ("en", "fr", "es")]
    ['agrovoc', 'agrovocf', 'agrovocs']
    """
    address = uri.partition("://")[2]
    code = next((code for start, code in _SOURCES.items() if address.startswith(start)), "")
    return _BY_LANGUAGE.get(code, {}).get(language, code)


def tag_of(source: str, classes: Iterable[str], notations: Iterable[str]) -> str:
    """650, unless the concept's class or its place in the vocabulary shows that it is no topic."""
    names = [re.split("[#/]", each)[-1] for each in classes]
    for tag, pattern in _TAGS_BY_CLASS.items():
        if any(re.fullmatch(pattern, name) for name in names):
            return tag
    tags = {_TAGS_BY_NOTATION.get((source, notation[:1]), "650") for notation in notations}
    return tags.pop() if len(tags) == 1 else "655" if source == "lcgft" else "650"


def subject_field(tag: str, source: str, uri: str, label: str) -> Field:
    """
    >>> subject_field("650", "gnd", "https://d-nb.info/gnd/1-2", "Bank (Möbel)").subfields[:3]
    [('a', 'Bank'), ('g', 'Möbel'), ('0', '(DE-588)1-2')]
    """
    main, *subdivisions = label.split("--") if source in ("lcsh", "lcshac", "fast") else [label]
    parts = [("a", main), *(("x", each) for each in subdivisions)]
    if source == "gnd" and (qualified := _QUALIFIED.fullmatch(label)):
        parts = [("a", qualified[1]), ("g", qualified[2])]
    if source_of(uri, "") == "gnd":  # catalogues in German link by this number
        parts.append(("0", f"(DE-588){uri.rpartition('/')[2]}"))
    parts.append(("0", uri))
    if source not in _INDICATORS:
        parts.append(("2", source))
    first = {"600": "1" if "," in main else "0", "610": "2", "611": "2", "630": "0"}.get(tag, " ")
    return Field(tag, first + _INDICATORS.get(source, "7"), _clean(parts))


def with_provenance(
    subject: Field, link: int, provenance: Provenance, confidence: float | None
) -> tuple[Field, Field]:
    """The subject and its field 883, tied to each other by `$8` with the link type p."""
    tie = "8", f"{link}\\p"
    parts = [tie, ("a", provenance.process)]
    if confidence is not None:
        parts.append(("c", f"{round(confidence, 4):g}"))
    parts.append(("d", provenance.date))
    if provenance.agency:
        parts.append(("q", provenance.agency))
    return subject._replace(subfields=[tie, *subject.subfields]), Field("883", "0 ", _clean(parts))


def last_link(record: Record) -> int:
    """The highest linking number that the record's `$8` use."""
    links = (link for _, field in record.fields for link in values(subfields(field), "8"))
    return max(
        (int(found[0]) for link in links if (found := re.match(r"\d{1,9}", link))), default=0
    )


def may_be_from(source: str, tag: str, field: str) -> bool:
    """Whether a field's heading is not known to be a free keyword, or another vocabulary's."""
    named = {indicator: code for code, indicator in _INDICATORS.items()}.get(field[1:2], "")
    own = next(iter(values(subfields(field), "2")), named)
    vocabularies = {code.partition("/")[0].lower() for code in (own, source)}
    return tag != "653" and (len(vocabularies) == 1 or "" in vocabularies)


def _clean(parts: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """A control character in a label would end the subfield or the record."""
    return [(code, _CONTROLS.sub(" ", text).strip()) for code, text in parts]
