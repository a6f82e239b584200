"""Listening."""

import shutil
import signal
import socket
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import uvicorn

from skoscope.errors import InputError
from skoscope.service.views import Served
from skoscope.storage.claims import claimed
from skoscope.web.admission.connections import Connection
from skoscope.web.app import create_app
from skoscope.web.operating.logs import log, writing_the_log
from skoscope.web.settings import STOPPING_SECONDS, Settings


@contextmanager
def _own_temporary_folder() -> Iterator[None]:
    """For downloads and jobs. If the service is killed, the next to start removes it."""
    shared = Path(tempfile.gettempdir())

    def clear(stem: str) -> None:
        shutil.rmtree(shared / stem, ignore_errors=True)

    with claimed(shared, clear, "skoscope-service-") as stem:
        (shared / stem).mkdir(0o700)
        tempfile.tempdir = str(shared / stem)
        try:
            yield
        finally:
            tempfile.tempdir = str(shared)
        clear(stem)


@_own_temporary_folder()
def serve(workspace: Served, settings: Settings, listening: Callable[[str], None]) -> None:
    """Answer requests until the process is told to stop. `listening` hears the address."""
    config = uvicorn.Config(
        create_app(workspace, settings),
        http=Connection,
        ws="none",
        lifespan="on",
        log_config=None,
        log_level="warning",
        access_log=False,
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=STOPPING_SECONDS,
    )
    server = uvicorn.Server(config)
    with _listener(settings) as listener, writing_the_log(), _stopped_by_signals(server):
        host = f"[{settings.host}]" if listener.family == socket.AF_INET6 else settings.host
        address = f"http://{host}:{listener.getsockname()[1]}"
        log("info", "started", address=address)
        listening(address)
        server.run([listener])
        log("info", "stopped")


def _listener(settings: Settings) -> socket.socket:
    family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
    try:
        return socket.create_server((settings.host, settings.port), family=family, backlog=1024)
    except OSError as error:
        raise InputError(
            f"The service cannot listen on {settings.host}, port {settings.port}: "
            f"{error.strerror}. Choose another --host or --port."
        ) from None


@contextmanager
def _stopped_by_signals(server: uvicorn.Server) -> Iterator[None]:
    """Once it has stopped, uvicorn raises the signal again, which would make that a failure."""
    earlier = {n: signal.signal(n, server.handle_exit) for n in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield
    finally:
        for number, handler in earlier.items():
            signal.signal(number, handler)
