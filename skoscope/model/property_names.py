"""What a maintainer calls the properties of a concept."""

from skoscope.model.vocabulary import DCT, LOCAL, SKOS, in_words, local_name

INVERSES = {
    SKOS + "narrower": SKOS + "broader",
    SKOS + "hasTopConcept": SKOS + "topConceptOf",
    DCT + "replaces": DCT + "isReplacedBy",
}
"""A link that is stated both ways is told once, in the second form."""

FROM_THE_OTHER_END = {
    SKOS + "broader": "narrower concept",
    SKOS + "related": "related",
    SKOS + "member": "collection",
    DCT + "isReplacedBy": "replaces",
}
"""What a link is called by the concept that it leads to."""

_WORDS = {
    "prefLabel": "preferred label",
    "altLabel": "alternative label",
    "literalForm": "label",
    "broader": "parent",
    "isReplacedBy": "replacement",
}


def property_name(predicate: str, language: str = "") -> str:
    """
    >>> property_name(SKOS + "prefLabel", "en"), property_name(SKOS + "scopeNote")
    ('preferred label (en)', 'scope note')
    """
    words = _WORDS.get(local_name(predicate)) or in_words(predicate)
    words += " (this workspace)" * predicate.startswith(LOCAL)
    return f"{words} ({language})" if language else words
