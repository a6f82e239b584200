"""What the operator chooses, and the stated limits."""

import ipaddress
from dataclasses import dataclass, field
from typing import Literal
from urllib.parse import urlsplit

from skoscope.errors import InputError
from skoscope.web.protocols.linked_data.namespaces import Bases

MAX_BODY = 10_000_000
"""Bytes in a request that is no upload."""

MAX_SHEET = 100_000_000
"""Bytes of a table that comes back with changes."""

MAX_UPLOAD = 4_000_000_000
"""Bytes in one uploaded file."""

MAX_UPLOADED = 10_000_000_000
"""Bytes in all the uploads that wait to be used."""

MAX_UPLOADS = 5_000
"""Files that wait to be used."""

UPLOAD_SECONDS = 6 * 3600
"""How long an upload waits."""

MAX_QUEUED = 20
"""Jobs that wait or run."""

KEPT_JOBS = 100
"""Ended jobs, with their results."""

MAX_CONNECTIONS = 500

MAX_HEAD = 65_536
"""Bytes in a request's address and headers."""

PATIENCE_SECONDS = 15.0
"""How long a client may take over a request's head, or stay below `SLOWEST`."""

SLOWEST = 1_000
"""Bytes a second, in either direction."""

STOPPING_SECONDS = 20
"""How long requests may take to finish when the service stops."""

MAX_PAGE = 1_000
"""Items in one page of a list."""

Public = Literal["thesauri", "corpora"]


@dataclass(frozen=True)
class Settings:
    host: str = "127.0.0.1"
    port: int = 8750
    public: Public | None = None
    """What anonymous callers may read. "corpora" includes the thesauri."""
    url: str | None = None
    """The address at which others reach the service, if a proxy stands before it."""
    bases: Bases = field(default_factory=lambda: Bases(()))
    """The namespaces whose URIs resolve at their own path."""

    def __post_init__(self) -> None:
        if self.url:
            parts = urlsplit(self.url)
            if parts.scheme not in ("http", "https") or not parts.hostname or parts.path.strip("/"):
                raise InputError(
                    f'"{self.url}" cannot be the service\'s address. '
                    "Give a scheme and a host, as in https://thesaurus.example.org."
                )

    @property
    def on_loopback(self) -> bool:
        return is_loopback(self.host)


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
