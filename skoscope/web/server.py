"""Listening."""

import shutil
import signal
import socket
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

import uvicorn

from skoscope.errors import InputError
from skoscope.jit import compile_small_jobs
from skoscope.model.messages import with_options
from skoscope.service.admin.tokens import new_secret
from skoscope.service.views import Served
from skoscope.storage.claims import claimed
from skoscope.storage.run_token import token_file
from skoscope.web.app import create_app
from skoscope.web.monitoring.logs import log, writing_the_log
from skoscope.web.security.connection_limits import Connection
from skoscope.web.settings import STOPPING_SECONDS, Settings


@dataclass(frozen=True)
class SignIn:
    """Where the owner finds the token that was made for this run."""

    link: str
    """The token is in its fragment, which a browser sends to no server."""
    file: Path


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
def serve(
    workspace: Served, settings: Settings, listening: Callable[[str, SignIn | None], None]
) -> None:
    """Answer requests until the process is told to stop. `listening` hears the address."""
    secret = _run_token(workspace, settings)
    config = uvicorn.Config(
        create_app(workspace, settings, secret),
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
    compile_small_jobs()
    with (
        _listener(settings) as listener,
        writing_the_log(),
        _stopped_by_signals(server),
        ExitStack() as stack,
    ):
        host = f"[{settings.host}]" if listener.family == socket.AF_INET6 else settings.host
        port = listener.getsockname()[1]
        address, sign_in = f"http://{host}:{port}", None
        if secret:
            file = stack.enter_context(token_file(workspace.path, port, secret))
            sign_in = SignIn(f"{address}/#/start?token={secret}", file)
        log("info", "started", address=address)
        listening(address, sign_in)
        server.run([listener])
        log("info", "stopped")


def _run_token(workspace: Served, settings: Settings) -> str | None:
    """A workspace without tokens gets one for this run, as long as it stays on this machine."""
    if workspace.tokens():
        return None
    if settings.url or not settings.on_loopback:
        raise InputError(
            f"Others could reach the service at {settings.url or settings.host}, and the "
            "workspace has no access token. Make one with: token add NAME --role editor"
        )
    return new_secret()


def _listener(settings: Settings) -> socket.socket:
    family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
    try:
        listener = socket.create_server((settings.host, settings.port), family=family, backlog=1024)
    except OSError as error:
        raise InputError(
            f"The service cannot listen on {settings.host}, port {settings.port}: "
            f"{error.strerror}. " + with_options("Choose another {host} or {port}.")
        ) from None
    # Connections inherit this. Without it, asyncio's own loop holds each answer back for 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


@contextmanager
def _stopped_by_signals(server: uvicorn.Server) -> Iterator[None]:
    """Once it has stopped, uvicorn raises the signal again, which would make that a failure."""
    earlier = {n: signal.signal(n, server.handle_exit) for n in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield
    finally:
        for number, handler in earlier.items():
            signal.signal(number, handler)
