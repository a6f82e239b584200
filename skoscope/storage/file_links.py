"""Corpora stored by the first release link each text file by its path on the server.

Those links are left out when a corpus is read, so that no use case can hand one out.
"""

import re
from urllib.parse import unquote

import orjson
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

GIVEN_LINKS = {b"links": b"given"}
"""The schema metadata of a file in which every link is one that the user gave."""


def without_file_links(table: pa.Table, reader: pq.ParquetFile, number: int) -> pa.Table:
    """`table` holds some columns of the reader's batch of this number."""
    if "metadata" not in table.column_names or reader.schema_arrow.metadata == GIVEN_LINKS:
        return table
    if not pc.any(pc.starts_with(table["metadata"], '{"link":"file:')).as_py():
        return table
    ids = reader.read_row_group(number, ["id"], use_threads=False)["id"].to_pylist()
    records = pa.array(list(map(_unlinked, ids, table["metadata"].to_pylist())), pa.string())
    return table.set_column(table.column_names.index("metadata"), "metadata", records)


def _unlinked(document_id: str, metadata: str) -> str:
    """A link that was made from a path ends in the document's id and an extension.

    >>> _unlinked("d/a b", '{"link":"file:///srv/d/a%20b.pdf","title":"A"}')
    '{"title":"A"}'
    >>> _unlinked("7", '{"link":"file:///share/report.pdf"}')
    '{"link":"file:///share/report.pdf"}'
    """
    fields = orjson.loads(metadata)
    link = str(fields.pop("link", ""))
    made = re.fullmatch(rf"file:.*/{re.escape(document_id)}(\.\w+)+", unquote(link), re.DOTALL)
    return orjson.dumps(fields).decode() if made and set(fields) <= {"title"} else metadata
