"""RDF files to statements."""

import io
import re
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import IO

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyoxigraph as ox

from skoscope.errors import InputError, LimitError
from skoscope.loaders.rdf.json_ld import checked_json
from skoscope.loaders.rdf.quads import NewerRdfError, rows_from
from skoscope.loaders.rdf.rdf_xml import checked_xml, xml_prefixes
from skoscope.loaders.rdf.syntax import SYNTAXES, is_rdf, likely_syntaxes, read_content
from skoscope.loaders.rdf.terms import RELATIVE_BASE, source_of
from skoscope.model.equivalents import VOCABULARIES
from skoscope.model.limits import MAX_NESTING
from skoscope.model.progress import Progress, silent
from skoscope.model.reading import Reading
from skoscope.model.source import Source
from skoscope.model.statements import SCHEMA, Statements, statements_of
from skoscope.model.wording import listed

__all__ = ["SYNTAXES", "is_rdf", "read_rdf"]

_BATCH = 10_000
_CHECKS = {ox.RdfFormat.RDF_XML: checked_xml, ox.RdfFormat.JSON_LD: checked_json}


def read_rdf(path: Path, progress: Progress = silent) -> Source:
    try:
        statements, prefixes, syntax = _read(path, progress)
    except NewerRdfError:
        raise InputError(
            f"{path} has triple terms or text directions (RDF 1.2, RDF-star), which cannot be "
            "kept. Save it as RDF 1.1."
        ) from None
    except MemoryError as error:
        if "buffer" not in str(error):
            raise
        raise LimitError(
            f"{path} has a text or an IRI of more than 16 MB, which is the limit. "
            "Look for a quote that is not closed."
        ) from None
    reading = Reading(path.name, _format(statements, syntax))
    return replace(source_of(statements, prefixes, path.name), readings=(reading,))


def _format(statements: Statements, syntax: ox.RdfFormat) -> str:
    """Such as "Turtle with MADS/RDF"."""
    used = [iri.partition("://")[2] for iri in statements["predicate"].unique().to_pylist()]
    names = [
        name
        for namespace, name in VOCABULARIES.items()
        if any(iri.startswith(namespace.partition("://")[2]) for iri in used)
    ]
    return f"{syntax.name} with {listed(names)}" if names else syntax.name


def _read(path: Path, progress: Progress) -> tuple[Statements, dict[str, str], ox.RdfFormat]:
    """Where no likely syntax fits, the fault is the one found by the syntax that came furthest."""
    content, faults = read_content(path), []
    for syntax in likely_syntaxes(content, path):
        try:
            if syntax in _CHECKS:
                content = _CHECKS[syntax](content, path)
            elif content.count(b"<<(") > MAX_NESTING:  # nested, they would crash the parser
                raise NewerRdfError
            return *_parsed(content, syntax, progress), syntax
        except SyntaxError as error:
            faults.append((*_located(error, content, syntax), syntax.name))
    line, cause, name = max(faults, key=lambda fault: fault[0])
    raise InputError(f"{path}, line {line}: {cause}. Correct the file; it must be {name}.")


def _parser(stream: bytes | IO[bytes], syntax: ox.RdfFormat, lenient: bool = True) -> ox.QuadParser:
    return ox.parse(stream, syntax, base_iri=RELATIVE_BASE, lenient=lenient)


def _parsed(
    content: bytes, syntax: ox.RdfFormat, progress: Progress
) -> tuple[Statements, dict[str, str]]:
    parser, batches = _parser(io.BytesIO(content), syntax), [SCHEMA.empty_table()]
    rows = rows_from(parser)
    while batch := list(islice(rows, _BATCH)):
        # The copy is without the spare room that an array takes while it is being built.
        batches.append(statements_of(batch).take(np.arange(len(batch))))
        progress("Reading statements", sum(map(len, batches)), None)
    statements = pa.concat_tables(batches)
    if syntax not in _CHECKS and _has_unclosed_iri(statements):
        raise _strict_error(content, syntax) or SyntaxError("An IRI is not closed")
    is_xml = syntax == ox.RdfFormat.RDF_XML
    return statements, xml_prefixes(content) if is_xml else dict(parser.prefixes)


def _has_unclosed_iri(statements: Statements) -> bool:
    """A lenient parser reads on to the end of the next IRI."""
    for batch in statements.to_batches():
        objects = batch["object"].filter(pc.equal(batch["datatype"], ""))
        for iris in batch["subject"], batch["predicate"], objects:
            text = bytes(iris.buffers()[2] or b"")  # far quicker to search than each IRI
            suspect = b"<" in text or b"\n" in text
            if suspect and pc.any(pc.match_substring_regex(iris, r"\s<|\n")).as_py():
                return True
    return False


def _strict_error(content: bytes, syntax: ox.RdfFormat) -> SyntaxError | None:
    return _first_error(_parser(content, syntax, lenient=False))


def _first_error(parser: ox.QuadParser) -> SyntaxError | None:
    try:
        sum(1 for _ in parser)
    except SyntaxError as error:
        return error
    return None


class _LineByLine(io.BytesIO):
    """Gives a parser one line at a time, and so knows the line on which it stops."""

    def read(self, size: int | None = -1) -> bytes:
        return self.readline(size)


def _located(error: SyntaxError, content: bytes, syntax: ox.RdfFormat) -> tuple[int, str]:
    """The fault's line and cause."""
    if syntax not in _CHECKS:  # a lenient parser notices an open quote only at the next one
        strict = _strict_error(content, syntax)
        error = strict if strict and "Line jumps" in strict.msg else error
    if (line := error.lineno) is None:  # RDF/XML's parser, and JSON-LD's upper half, count none
        reader = _LineByLine(content)
        _first_error(_parser(reader, syntax))
        line = content.count(b"\n", 0, max(reader.tell() - 1, 0)) + 1
    cause = re.sub(r"^Parser error [^:]*: ", "", error.msg).rstrip(".")
    return line, "".join(filter(str.isprintable, cause[:200]))
