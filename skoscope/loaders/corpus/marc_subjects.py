"""The subjects in a MARC 21 field 6XX: by their identifiers, or else by their heading."""

import re
from collections.abc import Iterator
from functools import lru_cache

from skoscope.loaders.corpus.keywords import alternatives
from skoscope.loaders.formats.marc_records import Subfields, subfields, values

_URIS = [
    (re.compile(pattern), uri)
    for pattern, uri in {
        r"(?:\(DE-588\w?\)|gnd/)(\S+)": r"https://d-nb.info/gnd/\1",
        r"\(DNLM\)(D\d+)(?:Q\d+)?": r"http://id.nlm.nih.gov/mesh/\1",
        r"(https?://id\.nlm\.nih\.gov/mesh/)(?:\d{4}/)?(D\d+)(?:Q\d+)?": r"\1\2",
        r"\(OCoLC\)fst0*(\d+)": r"http://id.worldcat.org/fast/\1",
        r"(?:\(DLC\))?(sh\d+)": r"http://id.loc.gov/authorities/subjects/\1",
        r"(?:\(DLC\))?(gf\d+)": r"http://id.loc.gov/authorities/genreForms/\1",
        r"\(DLC\)(n[bors]?\d+)": r"http://id.loc.gov/authorities/names/\1",
        r"\(DE-STW\)(\S+)": r"http://zbw.eu/stw/descriptor/\1",
        r"(?:\(\w+\))?(https?://\S+?)(?:\.html)?\.?": r"\1",
    }.items()
]
_AGENCY = re.compile(r"^\(.*?\)")
_COULD_BE_A_CLASS = re.compile(r"[\d.]{1,5}")
_SUBDIVISIONS = "vxyz"
_LISTS_OF_TERMS = "653", "654"


@lru_cache(1 << 14)
def subjects_in(tag: str, field: str) -> dict[str, str]:
    """Each under its surest name, by which a subject that two fields give is counted once."""
    parts = subfields(field)
    terms = [part for part in parts if part[:1] == "a"]
    if tag in _LISTS_OF_TERMS and len(terms) > 1:
        lists = [_headings([term]) for term in terms]
    else:
        headings = _headings(parts)
        ids = values(parts, "0") + values(parts, "1")
        numbers = [_AGENCY.sub("", each).replace(" ", "") for each in ids if "://" not in each]
        if headings:  # a short number of another vocabulary may be a notation in this one
            numbers = [each for each in numbers if not _COULD_BE_A_CLASS.fullmatch(each)]
        lists = [[*(uri for each in ids for uri in _uris(each)), *numbers, *headings]]
    return {next(filter(None, names)): alternatives(names) for names in lists if any(names)}


def identifiers_in(field: str) -> list[str]:
    """The URIs that a field's `$0` and `$1` stand for."""
    ids = values(subfields(field), "01")
    return [alternatives([*_uris(each), each]) for each in ids if ":" in each or any(_uris(each))]


def _uris(identifier: str) -> Iterator[str]:
    """With `http` and `https`, since publishers have changed from one to the other."""
    for pattern, template in _URIS:
        if found := pattern.fullmatch(identifier.replace(" ", "")):
            yield (uri := found.expand(template))
            scheme, _, rest = uri.partition(":")
            yield ("http:" if scheme == "https" else "https:") + rest
            return


def _headings(parts: Subfields) -> list[str]:
    """The whole heading, then the main heading alone, each with and without its full stop.

    >>> _headings(["aBread", "xHistory.", "2fast"])
    ['Bread--History.', 'Bread--History', 'Bread']
    >>> _headings(["aBank", "gMöbel"])
    ['Bank (Möbel)']
    """
    main, subdivisions = "", []
    for part in parts:
        code, text = part[:1], part[1:].strip()
        if not text or not code.islower() or code in "eiw":
            continue
        if code in _SUBDIVISIONS:
            subdivisions.append(text)
        else:
            main += f" ({text})" if code == "g" and text[0] != "(" else f" {text}"
    main = main.strip(" ,*")
    whole = "--".join(filter(None, [main, *subdivisions]))
    forms = (form for name in (whole, main) for form in (name, name.removesuffix(".")))
    return list(dict.fromkeys(filter(None, forms)))
