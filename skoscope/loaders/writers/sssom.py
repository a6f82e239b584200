"""Mappings as SSSOM/TSV 1.0: a YAML header in comments, then one mapping a row."""

import csv
import io
import json
import re
import uuid
from collections.abc import Sequence
from itertools import compress
from typing import IO

import pyarrow as pa
import pyarrow.compute as pc

from skoscope.loaders.lookup import Lookup
from skoscope.loaders.writers.prefixes import Prefixes, shortened, usable
from skoscope.model.mappings import ConceptMapping
from skoscope.model.records import spreadsheet_cell
from skoscope.model.vocabulary import DCT, OWL, RDF, RDFS, SKOS, XSD

BUILT_IN = {
    "linkml": "https://w3id.org/linkml/",
    "owl": OWL,
    "rdf": RDF,
    "rdfs": RDFS,
    "semapv": "https://w3id.org/semapv/vocab/",
    "skos": SKOS,
    "sssom": "https://w3id.org/sssom/",
    "xsd": XSD,
}
_COLUMNS = {
    "subject_id": True,
    "subject_label": False,
    "predicate_id": True,
    "object_id": True,
    "object_label": False,
    "mapping_justification": True,
    "confidence": False,
}
"""Whether each is written even if it is empty."""
_NO_LICENCE = "https://w3id.org/sssom/license/unspecified"


def write_sssom(
    mappings: Sequence[ConceptMapping], prefixes: Prefixes, about: Lookup, stream: IO[bytes]
) -> None:
    """`about` is the thesaurus whose mappings they are. Those with a score are a matcher's."""
    iris = sorted({uri for each in mappings for uri in each.pair})
    curies, used = _curies(iris, prefixes)
    rows = [_row(each, curies) for each in mappings]
    filled = [kept or any(row[n] for row in rows) for n, kept in enumerate(_COLUMNS.values())]
    text = io.StringIO()
    text.writelines(f"#{line}\n" for line in _header(about, used, iris))
    table = csv.writer(text, delimiter="\t", lineterminator="\n")
    table.writerows(compress(row, filled) for row in [tuple(_COLUMNS), *rows])
    stream.write(text.getvalue().encode())


def _row(mapping: ConceptMapping, curies: dict[str, str]) -> tuple[str, ...]:
    first, second = (
        (curies[each.uri], spreadsheet_cell(" ".join(each.label.split())))
        for each in (mapping.first, mapping.second)
    )
    how = ("semapv:UnspecifiedMatching", "")
    if mapping.score is not None:
        how = ("semapv:CompositeMatching", str(round(mapping.score, 3)))
    return *first, f"skos:{mapping.relation}", *second, *how


def _curies(iris: list[str], own: Prefixes) -> tuple[dict[str, str], dict[str, str]]:
    """SSSOM allows no full IRI, so a namespace that has no prefix gets one from its host."""
    prefixes = usable(own, BUILT_IN)
    names, used = shortened(pa.array(iris, pa.string()), prefixes, "^[^/]+$")
    curies, invented = dict(zip(iris, names.to_pylist(), strict=True)), {}
    taken: dict[str, int] = {}
    for iri in (iri for iri in iris if curies[iri] is None):
        cut = max(iri[:-1].rfind(delimiter) for delimiter in ("/#" if "/" in iri else ":")) + 1
        namespace = iri[:cut]
        if namespace not in invented:
            words = re.findall(r"[A-Za-z][A-Za-z0-9]*", "/".join(namespace.split("/")[:3]))
            prefix = stem = words[-2] if len(words) > 2 else words[-1] if words else "ns"
            while prefix in prefixes:
                taken[stem] = taken.get(stem, 1) + 1
                prefix = f"{stem}{taken[stem]}"
            invented[namespace], prefixes[prefix], used[prefix] = prefix, namespace, namespace
        curies[iri] = f"{invented[namespace]}:{iri[cut:]}"
    return curies, used


def _header(lookup: Lookup, prefixes: Prefixes, iris: list[str]) -> list[str]:
    """The set is identified by the thesaurus's scheme, and has its licence if there is just one."""
    schemes = lookup.instances(SKOS + "ConceptScheme")
    links = lookup.links(DCT + "license", "http://creativecommons.org/ns#license")
    licences = links["object"].filter(pc.is_in(links["subject"], schemes)).unique().to_pylist()
    stated = len(licences) == 1 and not licences[0].startswith("_:")
    identifier = uuid.uuid5(uuid.NAMESPACE_URL, min(schemes.to_pylist(), default="".join(iris[:1])))
    return [
        "curie_map:" if prefixes else "curie_map: {}",
        *(f"  {_yaml(prefix)}: {_yaml(iri)}" for prefix, iri in sorted(prefixes.items())),
        f"mapping_set_id: {_yaml(identifier.urn)}",
        f"license: {_yaml(licences[0] if stated else _NO_LICENCE)}",
    ]


def _yaml(text: str) -> str:
    """In quotes, or YAML would read the prefix `no` as false."""
    return json.dumps(text, ensure_ascii=False)
