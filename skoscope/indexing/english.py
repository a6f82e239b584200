"""What the lemmatiser does not know of English: British spellings, and derived words."""

import re
from collections.abc import Iterator

import pyarrow as pa
import pyarrow.compute as pc

_SHORTEST_RESPELT = 5
_BRITISH = {
    r"(?<=\w\w\w)our(?=$|al|ab|it|ful|less|hood|er|is[mt])|(?<=^od)our": "or",
    r"(?<=\w\w\w[iy])s(?=e$|ed$|er$|ing$|ation)": "z",
    r"(?<=\w\w[bt])re$": "er",
    r"(?<=\w)ae(?=\w\w\w)|^ae(?=ti)|^oe(?=\w\w\w)|(?<=rh)oe|(?<=^f)oe(?=t)|(?<=^c)oe(?=li)": "e",
    r"(?<=\w\w\wog)ue$|(?<=gram)me$|(?<=\w\w\wel)l(?=ing$|ed$|er$|or$)|(?<=^ag)e(?=ing)": "",
    r"(?<=fen)ce$|(?<=licen)ce$": "se",
    r"(?<=sul)ph": "f",
}
_ANY_BRITISH = re.compile("|".join(f"({pattern})" for pattern in _BRITISH))
_SUSPECT = (  # part of each of the above, for Arrow's quicker search, which cannot look around
    "our|[iy]s(?:e[dr]?$|ing$|ation)|[bt]re$|ae...|^oe|[hfc]oe|ogue$|mme$|ell(?:ing|ed|er|or)$"
    "|agei|[fc]ence$|lph"
)
_AMERICAN = list(_BRITISH.values())

_SHORTEST_ROOT = 4
_PEOPLES = """
    afghan:afghanistan african:africa albanian:albania algerian:algeria american:usa
    argentine:argentina argentinian:argentina armenian:armenia asian:asia australian:australia
    austrian:austria bangladeshi:bangladesh belarusian:belarus belgian:belgium bolivian:bolivia
    brazilian:brazil british:uk bulgarian:bulgaria cambodian:cambodia canadian:canada
    chilean:chile chinese:china colombian:colombia croatian:croatia cuban:cuba cypriot:cyprus
    czech:czechia danish:denmark dutch:netherlands ecuadorian:ecuador egyptian:egypt
    estonian:estonia ethiopian:ethiopia european:europe filipino:philippines finnish:finland
    french:france german:germany ghanaian:ghana greek:greece guatemalan:guatemala
    hungarian:hungary icelandic:iceland indian:india indonesian:indonesia iranian:iran iraqi:iraq
    irish:ireland israeli:israel italian:italy jamaican:jamaica japanese:japan jordanian:jordan
    kenyan:kenya korean:korea latvian:latvia lebanese:lebanon lithuanian:lithuania
    malaysian:malaysia mexican:mexico mongolian:mongolia moroccan:morocco nepalese:nepal
    nigerian:nigeria norwegian:norway pakistani:pakistan peruvian:peru philippine:philippines
    polish:poland portuguese:portugal romanian:romania russian:russia scandinavian:scandinavia
    scottish:scotland senegalese:senegal serbian:serbia slovak:slovakia slovenian:slovenia
    spanish:spain sudanese:sudan swedish:sweden swiss:switzerland syrian:syria taiwanese:taiwan
    tanzanian:tanzania thai:thailand tunisian:tunisia turkish:turkey ugandan:uganda
    ukrainian:ukraine uruguayan:uruguay venezuelan:venezuela vietnamese:vietnam welsh:wales
    zambian:zambia zimbabwean:zimbabwe
"""
PLACES = dict(pair.split(":") for pair in _PEOPLES.split())
"""The place that each adjective is of."""

# The endings of an adjective or a verb, each with those of the noun that it may stand for.
_ENDINGS = {
    "tic": ("sis", "tes"),
    "ic": ("ia",),
    "al": ("a", "um"),
    "ive": ("ion",),
    "ize": ("ization",),
}
_ANY_ENDING = tuple(_ENDINGS)

DEGREES = ("er", "est", "worse", "worst")
"""A comparative or superlative is its own lemma, or "better" would be a form of "goods"."""

INFLECTIONS = ("s", "ed", "ing")
"""A word that the dictionary lacks is its own lemma unless it ends in one of these."""


def americanised(words: list[str]) -> list[str]:
    """One spelling for both sides of the Atlantic. It is a key, and need not be a word."""
    listed = pa.array(words, pa.string())
    respelt = {
        word: _ANY_BRITISH.sub(lambda found: _AMERICAN[(found.lastindex or 0) - 1], word)
        for word in listed.filter(pc.match_substring_regex(listed, _SUSPECT)).to_pylist()
        if len(word) >= _SHORTEST_RESPELT
    }
    return list(map(respelt.get, words, words))


def nouns_behind(words: list[str]) -> Iterator[tuple[int, list[str]]]:
    """The places of adjectives and verbs, each with its possible nouns, the likeliest first."""
    for place, word in enumerate(words):
        if word.endswith(_ANY_ENDING):
            nouns = [
                word.removesuffix(ending) + other
                for ending, others in _ENDINGS.items()
                if word.endswith(ending) and len(word) - len(ending) >= _SHORTEST_ROOT
                for other in others
            ]
            yield place, nouns
