"""The real service, started as a user starts it."""

import os
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import httpx


@dataclass
class Service:
    url: str
    process: subprocess.Popen
    log: Path
    http: httpx.Client
    """Asks the service's root; `api` asks under /api/v1."""
    api: httpx.Client


@contextmanager
def serving(folder, *options, neo4j=None):
    """The service on a free loopback port, for the workspace in `folder`."""
    command = [sys.executable, "-m", "skoscope", "serve", "--port", "0", "--workspace", folder]
    environment = dict(os.environ)
    if neo4j:
        environment |= {"NEO4J_URI": neo4j.uri, "NEO4J_USERNAME": neo4j.username}
        environment |= {"NEO4J_PASSWORD": neo4j.password or ""}
    with tempfile.NamedTemporaryFile(suffix=".log") as log:
        process = subprocess.Popen(
            [*command, *options], stdout=subprocess.PIPE, stderr=log, text=True, env=environment
        )
        try:
            words = process.stdout.readline().split()
            url = next((word for word in words if word.startswith("http://")), None)
            assert url, Path(log.name).read_text()
            with (
                httpx.Client(base_url=url, timeout=120, trust_env=False) as http,
                httpx.Client(base_url=f"{url}/api/v1", timeout=120, trust_env=False) as api,
            ):
                yield Service(url, process, Path(log.name), http, api)
        finally:
            process.terminate()
            try:
                process.communicate(timeout=30)
            finally:
                process.kill()


def bearer(token):
    return {"Authorization": f"Bearer {token.secret}"}
