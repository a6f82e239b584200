"""A transaction in Neo4j that waits only so long for other clients' locks."""

import threading
import uuid
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import asdict
from functools import partial
from typing import Any

import neo4j
from neo4j import exceptions

from skoscope.cypher.graph import Scope, query_text
from skoscope.cypher.retries import Result, retried
from skoscope.cypher.server import connect
from skoscope.errors import GraphError
from skoscope.model.settings import Neo4jSettings

LOCK_SECONDS = 15
"""Less than the service gives its requests when it is told to stop."""


class Transaction:
    """It begins with its first query. After a failure it is empty, and the next begins it anew."""

    def __init__(
        self, settings: Neo4jSettings, scope: Scope, stack: ExitStack, writer: bool
    ) -> None:
        self._settings = settings
        self._metadata = {"writes": [scope.workspace, scope.thesaurus]} if writer else {}
        self._scope = asdict(scope)
        self._stack = stack
        self._open: neo4j.Transaction | None = None

    def run(self, query: str, **parameters: Any) -> list[neo4j.Record]:
        """The rows of the query of this name. It is given `$workspace` and `$thesaurus`."""
        return self.read(list, query, **parameters)

    def read(
        self, reader: Callable[[neo4j.Result], Result], query: str, **parameters: Any
    ) -> Result:
        """What `reader` makes of the rows as they arrive, so that they need not all be held."""
        text, values = query_text(query, "neo4j"), self._scope | parameters
        attempt = partial(self._attempt, lambda begun: reader(begun.run(text, values)))
        return attempt() if self._open else retried(attempt)

    def commit(self) -> None:
        self._attempt(neo4j.Transaction.commit)

    def _attempt(self, step: Callable[[neo4j.Transaction], Result]) -> Result:
        self._open = self._open or self._stack.enter_context(_begun(self._settings, self._metadata))
        try:
            return step(self._open)
        except BaseException:
            self._open = None
            with self._stack:  # the failure passes through `_begun`, which explains it
                raise


@contextmanager
def open_transaction(
    settings: Neo4jSettings, scope: Scope, *, writer: bool = False
) -> Iterator[Transaction]:
    """It is rolled back unless it is committed. While a `writer` is open, its staged nodes stay."""
    with ExitStack() as stack:
        yield Transaction(settings, scope, stack, writer)


@contextmanager
def _begun(settings: Neo4jSettings, metadata: dict[str, Any]) -> Iterator[neo4j.Transaction]:
    id, ended, overdue = uuid.uuid4().hex, threading.Event(), threading.Event()
    with connect(settings) as session:
        threading.Thread(target=_watch, args=(settings, id, ended, overdue), daemon=True).start()
        try:
            yield session.begin_transaction(metadata={"skoscope": id} | metadata)
        except exceptions.Neo4jError as error:
            if not overdue.is_set():
                raise
            raise GraphError(
                f"Another client of Neo4j at {settings.uri} has kept the thesaurus's nodes locked "
                f"for {LOCK_SECONDS} seconds, so nothing was changed. Try again when its "
                "transaction has ended. SHOW TRANSACTIONS in Neo4j lists the open ones."
            ) from error
        finally:
            ended.set()


def _watch(
    settings: Neo4jSettings, id: str, ended: threading.Event, overdue: threading.Event
) -> None:
    """Neo4j can limit only a transaction's whole time, and a large load rightly takes minutes."""
    waited = 0
    while not ended.wait(1):
        with suppress(GraphError), connect(settings) as session:
            blocked = session.run(query_text("blocked", "neo4j"), id=id).value()
            waited = waited + 1 if blocked else 0
            if waited >= LOCK_SECONDS:
                overdue.set()
                session.run(query_text("terminate", "neo4j"), ids=blocked).consume()
