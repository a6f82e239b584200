"""Thesauri as named graphs, in the form in which they are handed to the store."""

import io
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from urllib.parse import quote

import pyarrow as pa
import pyarrow.compute as pc

from skoscope.loaders.writers.prefixes import CUSTOMARY
from skoscope.loaders.writers.turtle import write_ntriples
from skoscope.model.statements import Statements, publishable
from skoscope.model.vocabulary import DCT, LOCAL

_STATEMENTS_AT_ONCE = 50_000


def graph_iri(thesaurus: str) -> str:
    return f"{LOCAL}thesaurus:{quote(thesaurus, safe='')}"


def predeclared(own: Iterable[Mapping[str, str]]) -> dict[str, str]:
    """The customary prefixes, and before them those of the thesauri that do not disagree."""
    meanings = defaultdict(set)
    for prefixes in own:
        for prefix, namespace in prefixes.items():
            meanings[prefix].add(namespace)
    agreed = {prefix: found.pop() for prefix, found in meanings.items() if len(found) == 1}
    return CUSTOMARY | {"dcterms": DCT} | agreed


def ntriples(statements: Statements) -> Iterator[bytes]:
    """What the SKOS export has of the statements, in pieces. Those with blank nodes stand apart."""
    statements = publishable(statements)
    blank = pc.or_(*(pc.starts_with(statements[end], "_:") for end in ("subject", "object")))
    for part in statements.filter(pc.invert(blank)), statements.filter(blank):
        for start in range(0, len(part), _STATEMENTS_AT_ONCE):
            text = io.BytesIO()
            write_ntriples(part.slice(start, _STATEMENTS_AT_ONCE), {}, text)
            yield text.getvalue()


def graph_table(revision: int, statements: Statements) -> pa.Table:
    pieces = pa.array(ntriples(statements), pa.large_binary())
    return pa.table({"ntriples": pieces}, metadata={"revision": str(revision)})
