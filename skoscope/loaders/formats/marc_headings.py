"""What the fields of authority and classification records have in common."""

from functools import lru_cache

from skoscope.loaders.formats.builder import Builder
from skoscope.loaders.formats.languages import language_tag
from skoscope.loaders.formats.marc_identity import linked_uri, web_uri
from skoscope.loaders.formats.marc_records import Subfields, subfields, values
from skoscope.model.equivalents import standard_term
from skoscope.model.thesaurus import MAPPINGS
from skoscope.model.vocabulary import SKOS

_MATCHES = {
    **dict.fromkeys(("EQ", "=EQ"), SKOS + "exactMatch"),
    "~EQ": SKOS + "closeMatch",
    "BM": SKOS + "broadMatch",
    "NM": SKOS + "narrowMatch",
    "RM": SKOS + "relatedMatch",
    **{start + name: SKOS + name for name in MAPPINGS for start in (SKOS, "skos:", "")},
}


def heading(parts: Subfields) -> str:
    """
    >>> heading(["wg", "aDogs", "xTraining", "0(DLC)sh1"])
    'Dogs--Training'
    >>> heading(["aBank", "gMöbel", "gGarten", "xGeschichte"])
    'Bank (Möbel, Garten)--Geschichte'
    """
    text, qualified = "", False
    for part in parts:
        code, value = part[:1], part[1:].strip()
        if code == "9" and value.startswith("g:"):  # the GND's, before MARC had $g everywhere
            code, value = "g", value[2:]
        if not code.isalpha() or code in "iw" or not value:
            continue
        if code == "g" and text and "(" not in value and text.count("(") == text.count(")"):
            text, qualified = f"{text[:-1]}, {value})" if qualified else f"{text} ({value})", True
        else:
            text += (("--" if code in "vxyz" else " ") if text else "") + value
            qualified = False
    return text


def relators(parts: Subfields) -> list[str]:
    """The codes and URIs in `$4`, with standard terms for their equivalents."""
    return [
        standard_term(code.replace("https://www.w3.org/", "http://www.w3.org/"))
        for code in values(parts, "4")
    ]


def linked_uris(parts: Subfields) -> list[str]:
    """Those in `$0` and `$1`. A control number counts where it is all there is."""
    ids = values(parts, "01")
    return list(filter(None, map(web_uri, ids))) or list(filter(None, map(linked_uri, ids)))


def add_mappings(skos: Builder, uri: str, parts: Subfields) -> None:
    """Of a 7XX field."""
    match = next(filter(None, map(_MATCHES.get, relators(parts))), SKOS + "closeMatch")
    skos.links(uri, match, (target for target in linked_uris(parts) if target != uri))


@lru_cache(maxsize=1024)
def cataloguing_language(field_040: str) -> str:
    return language_tag(next(iter(values(subfields(field_040), "b")), ""))
