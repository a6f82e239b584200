"""Annotation sets as `dct:subject` triples."""

from collections.abc import Iterable
from urllib.parse import quote

import pyarrow as pa

from skoscope.loaders.writers.prefixes import Prefixes
from skoscope.loaders.writers.subjects import minted_iri, own_iri, require_base, subject_statements
from skoscope.loaders.writers.turtle import write_ntriples, write_turtle
from skoscope.model.vocabulary import LOCAL
from skoscope.model.wording import counted
from skoscope.service.corpora.annotation_sets import AnnotationSet
from skoscope.service.output import require_writable, writing
from skoscope.service.session import Location, Session

_WRITERS = {".ttl": write_turtle, ".nt": write_ntriples}


def write_subjects(
    session: Session,
    found: AnnotationSet,
    tables: Iterable[pa.Table],
    file: Location,
    prefixes: Prefixes,
    base: str | None,
) -> tuple[str, ...]:
    """Write the set's `tables` of results batch by batch. Gives warnings."""
    start = base or f"{LOCAL}corpus:{quote(found.corpus.name, safe='')}:"
    require_base(start)
    write, minted = _WRITERS[require_writable(file, *_WRITERS)], 0
    batches = session.catalogue.batches(found.corpus.file, ["id", "metadata"])
    with writing(file) as path, path.open("wb") as stream:
        for documents, table in zip(batches, tables, strict=True):
            ids = documents["id"].to_pylist()
            own = list(map(own_iri, ids, documents["metadata"].to_pylist()))
            iris = [iri or minted_iri(name, start) for iri, name in zip(own, ids, strict=True)]
            minted += own.count(None)
            if len(statements := subject_statements(iris, table["results"].combine_chunks())):
                write(statements, prefixes, stream)
    warning = (
        f"No link or id is an IRI for {counted(minted, 'document')}, named {start}ID instead. "
        "Choose how those names start with --base."
    )
    return (warning,) if minted and not base else ()
