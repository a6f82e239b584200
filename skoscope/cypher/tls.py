"""Whether a Neo4j that cannot be reached only disagrees with its address about encryption."""

import socket
from urllib.parse import urlsplit

import neo4j
from neo4j import exceptions

_DEFAULT_PORT = 7687
_SECONDS = 2


def tls_mismatch(uri: str) -> str | None:
    """What is wrong and what to do, if that is the cause.

    The driver reports all of these as a closed connection, so the server is greeted in the other
    ways. No credentials are sent.
    """
    address = urlsplit(uri)
    protocol, _, security = address.scheme.partition("+")

    def answers(scheme: str) -> bool:
        return _answers(f"{scheme}://{address.netloc}")

    try:
        socket.create_connection((address.hostname, address.port or _DEFAULT_PORT), 1).close()
    except OSError:
        return None
    if not answers("bolt+ssc"):
        if security and answers("bolt"):
            return (
                "does not offer encryption (TLS). Switch it on there, or use the address "
                f"{protocol}://{address.netloc}."
            )
    elif not security and not answers("bolt"):
        return f"requires encryption (TLS). Use the address {protocol}+s://{address.netloc}."
    elif security == "s" and not answers("bolt+s"):
        return (
            "has a TLS certificate that this computer does not trust for that host name. If it "
            f"is a self-signed one of your own, use the address {protocol}+ssc://{address.netloc}."
        )
    return None


def _answers(uri: str) -> bool:
    try:
        with neo4j.GraphDatabase.driver(
            uri, connection_timeout=_SECONDS, connection_acquisition_timeout=_SECONDS
        ) as driver:
            driver.verify_connectivity()
    except exceptions.DriverError:
        return False
    except exceptions.Neo4jError:  # it asks for a password
        return True
    return True
