"""The Alignment format of the Alignment API and the OAEI, at level 0.

It is read as XML, because many published files are not valid RDF.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import IO
from xml.etree import ElementTree
from xml.sax.saxutils import escape, quoteattr

from skoscope.errors import InputError
from skoscope.loaders.files import open_bytes
from skoscope.loaders.mappings.relations import SYMBOLS, Collector
from skoscope.loaders.rdf.rdf_xml import checked_xml
from skoscope.loaders.rdf.syntax import read_content
from skoscope.model.mappings import ConceptMapping
from skoscope.model.thesaurus import Concept
from skoscope.model.vocabulary import RDF, SKOS, XSD

_NAMESPACE = "http://knowledgeweb.semanticweb.org/heterogeneity/alignment"
_START = 1 << 16


def is_alignment(path: Path) -> bool:
    with open_bytes(path) as stream:
        start = stream.read(_START).replace(b"\0", b"")  # as UTF-16 has them
    return _NAMESPACE.encode() in start and b"xmlns" in start


def read_alignment(path: Path, found: Collector) -> None:
    try:
        root = ElementTree.fromstring(checked_xml(read_content(path), path))
    except SyntaxError as error:
        line = f", line {error.lineno}" if error.lineno else ""
        raise InputError(f"{path}{line}: {error.msg}. Correct the file; it must be XML.") from None
    cells = (each for each in root.iter() if each.find("{*}entity1") is not None)
    for number, cell in enumerate(cells, 1):
        first, second = (_entity(cell.find("{*}" + name)) for name in ("entity1", "entity2"))
        relation, measure = (_text(cell.find("{*}" + name)) for name in ("relation", "measure"))
        if first and second:
            score = found.score(measure, f"cell {number}")
            found.add(Concept(first, ""), relation or "=", Concept(second, ""), score)
        else:
            found.leave_out("in which a side is not one named concept")


def _entity(element: ElementTree.Element | None) -> str:
    """EDOAL names it in an inner element. Its expressions have no name."""
    if element is not None and len(element) == 1:
        return element[0].get(f"{{{RDF}}}about", "").strip()
    return _text(element)


def _text(element: ElementTree.Element | None) -> str:
    return "" if element is None else element.get(f"{{{RDF}}}resource", element.text or "").strip()


def write_alignment(mappings: Sequence[ConceptMapping], stream: IO[bytes]) -> None:
    """A relation that has no symbol is written as its SKOS property. Each cell needs a measure."""
    head = f"""<?xml version="1.0" encoding="utf-8"?>
<rdf:RDF xmlns="{_NAMESPACE}#" xmlns:rdf="{RDF}">
<Alignment>
  <xml>yes</xml>
  <level>0</level>
  <type>**</type>
"""
    stream.write("".join([head, *map(_cell, mappings), "</Alignment>\n</rdf:RDF>\n"]).encode())


def _cell(mapping: ConceptMapping) -> str:
    first, relation, second = mapping.triple
    score = 1.0 if mapping.score is None else round(mapping.score, 3)
    return f"""  <map>
    <Cell>
      <entity1 rdf:resource={quoteattr(first)}/>
      <entity2 rdf:resource={quoteattr(second)}/>
      <relation>{escape(SYMBOLS.get(relation, SKOS + relation))}</relation>
      <measure rdf:datatype="{XSD}float">{score}</measure>
    </Cell>
  </map>
"""
