"""Connecting to a Neo4j server, and saying plainly why that failed."""

import atexit
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from urllib.parse import urlsplit

import neo4j
from neo4j import exceptions

from skoscope.cypher.retries import RolledBackError
from skoscope.cypher.tls import tls_mismatch
from skoscope.errors import GraphError
from skoscope.model.messages import with_options
from skoscope.model.settings import Neo4jSettings

_SECONDS_TO_CONNECT = 5


@contextmanager
def connect(settings: Neo4jSettings, access: str = neo4j.WRITE_ACCESS) -> Iterator[neo4j.Session]:
    """A session on a server that has answered and has accepted the credentials.

    A transaction that is still open at the end is rolled back.
    """
    with _explained(settings):
        driver = _answering_driver(settings)
        session = driver.session(database=settings.database, default_access_mode=access)
        try:
            yield session
        except (KeyboardInterrupt, SystemExit):
            # A rollback would wait for the running statement. Hanging up ends it at once.
            _kept_driver.cache_clear()
            driver.close()
            raise
        finally:
            with suppress(exceptions.DriverError, exceptions.Neo4jError):
                session.close()


@contextmanager
def _explained(settings: Neo4jSettings) -> Iterator[None]:
    where = f"Neo4j at {settings.uri}"
    try:
        yield
    except exceptions.AuthError:
        refused = f'the password of "{settings.username}"' if settings.password else "to connect"
        raise GraphError(
            f"{where} refused {refused}. Set NEO4J_USERNAME and NEO4J_PASSWORD."
        ) from None
    except exceptions.ConstraintError as error:
        raise GraphError(
            f"{where} has a constraint that forbids this change, so nothing was saved. "
            f"{error.message}. Each workspace and each thesaurus has Concept nodes of its own, so "
            "one URI can occur several times. Find the constraint with SHOW CONSTRAINTS. Drop it, "
            "or replace it with one on the three properties workspace, thesaurus and uri together."
        ) from error
    except exceptions.Neo4jError as error:
        if "Deadlock" in (error.code or ""):
            raise RolledBackError(
                f"Another client of {where} keeps changing the same nodes. Try again later."
            ) from error
        if "Memory" in (error.code or ""):
            raise GraphError(
                f"{where} does not have enough memory for this, so its graph stays as it was. "
                "Give it more with the setting server.memory.heap.max_size, and restart it. "
                + with_options("Or use the embedded engine: leave out {neo4j} and unset NEO4J_URI.")
            ) from error
        kind = RolledBackError if error.is_retryable() else GraphError
        raise kind(f"{where} refused a request: {error.message}") from error
    except exceptions.DriverError as error:
        raise RolledBackError(
            f"The connection to {where} was lost. Check the server and the network, and try again."
        ) from error


def _answering_driver(settings: Neo4jSettings) -> neo4j.Driver:
    if "@" in settings.uri:
        raise GraphError(
            "The Neo4j address must not hold credentials. Set NEO4J_USERNAME and NEO4J_PASSWORD."
        )
    try:
        driver = _kept_driver(settings, os.getpid())
        try:
            driver.verify_connectivity()
        except exceptions.DriverError:
            # Firewalls drop idle connections without a word. The driver has now given them up.
            driver.verify_connectivity()
    except exceptions.DriverError as error:
        cause = tls_mismatch(settings.uri) or (
            "does not answer. Start it or correct the address. "
            + with_options("To use the embedded engine, leave out {neo4j} and unset NEO4J_URI.")
        )
        raise GraphError(f"Neo4j at {settings.uri} " + cause) from error
    return driver


@cache
def _kept_driver(settings: Neo4jSettings, process: int) -> neo4j.Driver:
    """Connecting takes longer than an edit. A forked process must not share the connections."""
    driver = _driver(settings)
    atexit.register(driver.close)
    return driver


def _driver(settings: Neo4jSettings) -> neo4j.Driver:
    try:
        if not urlsplit(settings.uri).hostname:
            raise ValueError
        return neo4j.GraphDatabase.driver(
            settings.uri,
            auth=(settings.username, settings.password) if settings.password else None,
            connection_timeout=_SECONDS_TO_CONNECT,
            connection_acquisition_timeout=_SECONDS_TO_CONNECT,
            notifications_min_severity="OFF",
            telemetry_disabled=True,
        )
    except (exceptions.ConfigurationError, ValueError):
        raise GraphError(
            f'"{settings.uri}" is not a Neo4j address. It looks like bolt://localhost:7687.'
        ) from None
