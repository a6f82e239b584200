"""Which URI is a MARC record's own. Field 024 also holds other publishers' identifiers."""

import re
from collections.abc import Iterator

from skoscope.loaders.formats.builder import as_uri, minted
from skoscope.loaders.formats.marc_records import Record, subfields, values
from skoscope.model.vocabulary import local_name

AGENCY = re.compile(r"^\(.*?\)")

_PUBLISHERS = {
    "id.loc.gov": {"dlc"},
    "d-nb.info": {"de-101", "de-588", "gnd"},
    "id.worldcat.org": {"ocolc", "fast"},
    "id.nlm.nih.gov": {"dnlm", "mesh"},
    "vocab.getty.edu": {"cmalg", "aat", "tgn", "ulan"},
    "data.bnf.fr": {"frpbn", "ram"},
    "yso.fi": {"fi-nl", "yso", "ysa", "allars"},
    **{
        host: set[str]()
        for host in (
            *("wikidata.org", "wikipedia.org", "dbpedia.org"),
            *("viaf.org", "isni.org", "orcid.org", "geonames.org", "ror.org"),
        )
    },
}
"""Hosts that many files link to, with the codes in 003 and 040 of their own records."""
_HOST = re.compile(r"https?://(?:[^/]*\.)?(" + "|".join(map(re.escape, _PUBLISHERS)) + ")/")
_CONGRESS = {"sh": "subjects", "gf": "genreForms", "sj": "childrensSubjects", "n": "names"}


class Identities:
    """Gives each record of a file its URI. One that several records claim is none's."""

    def __init__(self, shared: frozenset[str] = frozenset()) -> None:
        self._shared, self._owners = shared, dict[str, str]()
        self.disputed: set[str] = set()
        """If there are any, read the file again with these as `shared`."""

    def uri(self, record: Record, first: dict[str, str], fallback: str) -> str:
        """`first` has each tag's first field."""
        number, agency = first.get("001", "").strip(), first.get("003", "").strip()
        congress = congress_uri(congress_number(first))
        stated = [uri for uri in stated_uris(record) if uri not in self._shared]
        own = None
        if stated:
            numbers = {number.replace(" ", ""), *_numbers(record)}
            own = next((uri for uri in stated if local_name(uri) in numbers), None)
            if not own and not congress:
                own = next((uri for uri in stated if not _is_foreign(uri, first)), None)
        if congress and not own:
            return congress
        uri = own or fallback
        if uri in self._shared:  # two agencies use one number
            return minted(f"({agency}){number}")
        owner = f"{agency} {number or fallback}" if own else agency
        if self._owners.setdefault(uri, owner) != owner and (own or uri == minted(number)):
            self.disputed.add(uri)
        return uri


def stated_uris(record: Record) -> Iterator[str]:
    for tag, field in record.fields:
        if tag == "024":
            yield from filter(None, map(web_uri, values(subfields(field), "a01")))


def _numbers(record: Record) -> Iterator[str]:
    """Its control numbers, apart from 001."""
    for tag, field in record.fields:
        if tag in ("010", "016", "035"):
            for number in values(subfields(field), "a"):
                yield AGENCY.sub("", number).replace(" ", "")


def _is_foreign(uri: str, first: dict[str, str]) -> bool:
    if (host := _HOST.match(uri)) is None:
        return False
    source = values(subfields(first.get("040", "")), "af")
    codes = {code.strip().lower().partition("/")[0] for code in (first.get("003", ""), *source)}
    makers = _PUBLISHERS[host[1]]
    return not makers or bool(codes - {""} and not codes & makers)


def web_uri(identifier: str) -> str | None:
    return as_uri(identifier.removeprefix("(uri)").strip())


def linked_uri(identifier: str) -> str | None:
    """Of a `$0` or `$1`.

    >>> linked_uri("(DLC)sh 85000005"), linked_uri("(DE-588)4000626-8")
    ('http://id.loc.gov/authorities/subjects/sh85000005', 'https://d-nb.info/gnd/4000626-8')
    """
    number = AGENCY.sub("", identifier).replace(" ", "")
    if identifier.startswith("(DLC)"):
        return congress_uri(number)
    if identifier.startswith("(DE-588)"):
        return as_uri(f"https://d-nb.info/gnd/{number}")
    return web_uri(identifier)


def congress_number(first: dict[str, str]) -> str:
    numbers = values(subfields(first["010"]), "a") if "010" in first else []
    return numbers[0].replace(" ", "") if numbers else ""


def congress_uri(number: str) -> str | None:
    """As the Library of Congress forms it from its control number."""
    if (found := re.fullmatch(r"(sh|gf|sj|n)[bors]?\d+", number)) is None:
        return None
    return f"http://id.loc.gov/authorities/{_CONGRESS[found[1]]}/{number}"
