"""The real service, started as a user starts it."""

import os
import ssl
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

import httpx

RUNNING = {}
"""The services that are up, by their address."""

_NO_AUTHORITIES = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
"""The service speaks plain HTTP, and each client would otherwise read all root certificates."""


@dataclass
class Service:
    url: str
    http: httpx.Client
    """Asks the service's root; `api` asks under /api/v1."""
    api: httpx.Client
    token: str | None
    """That of the run, which both clients send. None if the workspace has tokens."""
    process: subprocess.Popen | None = None
    log: Path | None = None
    """Only a service in a process of its own has these two."""

    @property
    def link(self):
        return f"{self.url}/#/start?token={self.token}"

    def anonymous(self):
        """The same service, with clients that send no token."""
        http, api = (_client(client.base_url, None) for client in (self.http, self.api))
        return replace(self, http=http, api=api, token=None)


def _client(address, token):
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    return httpx.Client(
        base_url=address, headers=headers, timeout=120, trust_env=False, verify=_NO_AUTHORITIES
    )


@contextmanager
def clients_of(url, token, process=None, log=None):
    with _client(url, token) as http, _client(f"{url}/api/v1", token) as api:
        RUNNING[url] = Service(url, http, api, token, process, log)
        try:
            yield RUNNING[url]
        finally:
            del RUNNING[url]


def environment_with(neo4j):
    environment = dict(os.environ)
    if neo4j:
        environment |= {"NEO4J_URI": neo4j.uri, "NEO4J_USERNAME": neo4j.username}
        environment |= {"NEO4J_PASSWORD": neo4j.password or ""}
    return environment


@contextmanager
def serving(folder, *options, neo4j=None):
    """The service on a free loopback port, for the workspace in `folder`."""
    command = [sys.executable, "-m", "skoscope", "serve", "--port", "0", "--workspace", folder]
    environment = environment_with(neo4j)
    with tempfile.NamedTemporaryFile(suffix=".log") as log:
        process = subprocess.Popen(
            [*command, *options], stdout=subprocess.PIPE, stderr=log, text=True, env=environment
        )
        try:
            words = process.stdout.readline().split()
            url = next((word for word in words if word.startswith("http://")), None)
            assert url, Path(log.name).read_text()
            file = Path(folder, f"token-{url.rpartition(':')[2]}")
            token = file.read_text() if file.exists() else None
            with clients_of(url, token, process, Path(log.name)) as service:
                yield service
        finally:
            process.terminate()
            try:
                process.communicate(timeout=30)
            finally:
                process.kill()


def bearer(token):
    return {"Authorization": f"Bearer {token.secret}"}
