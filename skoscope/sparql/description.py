"""The endpoint's SPARQL 1.1 Service Description."""

from collections.abc import Iterable

from pyoxigraph import Literal, RdfFormat, parse, serialize

from skoscope.model.vocabulary import RDFS
from skoscope.sparql.graphs import graph_iri

_PREFIXES = {
    "sd": "http://www.w3.org/ns/sparql-service-description#",
    "formats": "http://www.w3.org/ns/formats/",
    "rdfs": RDFS,
}
_SERVICE = """
[] a sd:Service ; sd:endpoint <> ; sd:supportedLanguage sd:SPARQL11Query ;
    sd:feature sd:UnionDefaultGraph ;
    sd:resultFormat formats:SPARQL_Results_JSON, formats:SPARQL_Results_XML,
        formats:SPARQL_Results_CSV, formats:SPARQL_Results_TSV,
        formats:Turtle, formats:N-Triples, formats:RDF_XML, formats:JSON-LD ;
    sd:defaultDataset _:dataset .
_:dataset a sd:Dataset ; sd:defaultGraph [ a sd:Graph ] .
"""


def service_description(endpoint: str, thesauri: Iterable[str], extension: str) -> bytes:
    """Raises ValueError if the endpoint is no IRI."""
    lines = [f"@prefix {prefix}: <{namespace}> ." for prefix, namespace in _PREFIXES.items()]
    lines.append(_SERVICE)
    for name in thesauri:
        graph = f"a sd:NamedGraph ; sd:name <{graph_iri(name)}> ; rdfs:label {Literal(name)}"
        lines.append(f"_:dataset sd:namedGraph [ {graph} ] .")
    quads = parse("\n".join(lines), RdfFormat.TURTLE, base_iri=endpoint)
    return serialize(quads, None, RdfFormat.from_extension(extension), prefixes=_PREFIXES) or b""
