"""The embedded copy that answers ad hoc queries. It lives in a worker process."""

from collections.abc import Callable, Mapping
from contextlib import closing
from functools import partial
from typing import Any

import ladybug
import pyarrow as pa

from skoscope.cypher.adhoc.mistakes import refused
from skoscope.cypher.adhoc.values import plain_rows
from skoscope.cypher.embedded import copy_rows
from skoscope.cypher.graph import query_text
from skoscope.model.querying import MAX_QUERY_MEMORY, out_of_memory

_THREADS = 2
_ADDRESS_SPACE = 1 << 35
_OUT_OF_MEMORY = ("Buffer manager exception", "std::bad_alloc")


def start(tables: Mapping[str, pa.Table]) -> Callable[[dict[str, Any]], tuple[Any, bytes]]:
    room = MAX_QUERY_MEMORY + 4 * sum(table.nbytes for table in tables.values())
    database = ladybug.Database(
        ":memory:", buffer_pool_size=room, max_num_threads=_THREADS, max_db_size=_ADDRESS_SPACE
    )
    with closing(ladybug.Connection(database)) as connection:
        for query in "schema", "adhoc/schema":
            connection.execute(query_text(query, "ladybug"))
        for query, rows in tables.items():
            copy_rows(connection, query, rows)
    answer = partial(_answer, database)
    warm_up = query_text("adhoc/warm_up", "ladybug")
    values = {"values": {"list": [0.5]}}
    answer({"query": warm_up, "written": warm_up, "parameters": values, "limit": 1})
    return answer


def _answer(database: ladybug.Database, request: dict[str, Any]) -> tuple[Any, bytes]:
    """On a connection of its own, so that nothing is left of one query for the next."""
    with closing(ladybug.Connection(database)) as connection:
        connection.execute(query_text("adhoc/begin", "ladybug"))
        try:
            result: Any = connection.execute(request["query"], request["parameters"])
            rows, truncated = plain_rows(result, request["limit"], _unwrapped)
        except (RuntimeError, ValueError, TypeError, OverflowError, IndexError) as error:
            if any(sign in str(error) for sign in _OUT_OF_MEMORY):
                raise out_of_memory() from None
            raise refused("The embedded engine", request["written"], str(error)) from None
        return {"columns": result.get_column_names(), "rows": rows, "truncated": truncated}, b""


def _unwrapped(value: Any) -> Any:
    if not isinstance(value, dict):
        return value
    if value.keys() == {"_NODES", "_RELS"}:
        return {"nodes": value["_NODES"], "relationships": value["_RELS"]}
    if not value.keys() >= {"_ID", "_LABEL"}:
        return value
    own = {key: item for key, item in value.items() if key[:1] != "_" and item is not None}
    return {"type": value["_LABEL"], **own} if "_SRC" in value else own
