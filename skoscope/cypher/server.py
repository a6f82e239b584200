"""Connecting to a Neo4j server, and saying plainly why that failed."""

import atexit
import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from urllib.parse import urlsplit

import neo4j
from neo4j import exceptions

from skoscope.errors import GraphError
from skoscope.model.settings import Neo4jSettings

_SECONDS_TO_CONNECT = 5


@contextmanager
def connect(settings: Neo4jSettings, access: str = neo4j.WRITE_ACCESS) -> Iterator[neo4j.Session]:
    """A session on a server that has answered and has accepted the credentials."""
    if "@" in settings.uri:
        raise GraphError(
            "The Neo4j address must not hold credentials. Set NEO4J_USERNAME and NEO4J_PASSWORD."
        )
    where = f"Neo4j at {settings.uri}"
    try:
        driver = _kept_driver(settings, os.getpid())
        with driver.session(database=settings.database, default_access_mode=access) as session:
            driver.verify_connectivity()
            yield session
    except exceptions.AuthError:
        refused = f'the password of "{settings.username}"' if settings.password else "to connect"
        raise GraphError(
            f"{where} refused {refused}. Set NEO4J_USERNAME and NEO4J_PASSWORD."
        ) from None
    except exceptions.Neo4jError as error:
        raise GraphError(f"{where} refused a request: {error.message}") from error
    except exceptions.DriverError as error:
        raise GraphError(
            f"{where} does not answer. Start it or correct the address. To use the embedded "
            "engine, leave out --neo4j and unset NEO4J_URI."
        ) from error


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
