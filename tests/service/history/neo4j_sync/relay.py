"""Stands between Skoscope and the tests' Neo4j, as a firewall or a TLS terminator would."""

import socket
import threading
from contextlib import suppress
from dataclasses import replace
from select import select
from urllib.parse import urlsplit


class Relay:
    def __init__(self, neo4j, tls=None):
        self.cut_at = None
        """The next request that holds these bytes ends its connection."""
        self._neo4j, self._tls = neo4j, tls
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._sockets, self._silenced = [], set()

    def __enter__(self):
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *exception):
        self._sockets.append(self._listener)
        self.reset()
        self._listener.close()

    def settings(self, scheme="bolt"):
        return replace(self._neo4j, uri=f"{scheme}://127.0.0.1:{self._listener.getsockname()[1]}")

    def reset(self):
        """End the connections that there are."""
        for each in self._sockets:
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)

    def silence(self):
        """Pass nothing more over the connections that there are, and do not tell either end."""
        self._silenced.update(self._sockets)

    def _accept(self):
        with suppress(OSError):
            while client := self._listener.accept()[0]:
                threading.Thread(target=self._relay, args=[client], daemon=True).start()

    def _relay(self, plain):
        address = urlsplit(self._neo4j.uri)
        with (
            suppress(OSError),
            plain,
            self._tls.wrap_socket(plain, server_side=True) if self._tls else plain as client,
            socket.create_connection((address.hostname, address.port)) as server,
        ):
            self._sockets.append(client)
            while data := (source := select([client, server], [], [])[0][0]).recv(1 << 16):
                if self.cut_at and self.cut_at in data:
                    self.cut_at = None
                    return
                if client not in self._silenced:
                    (server if source is client else client).sendall(data)
