"""Listening."""

import socket
from collections.abc import Callable

import uvicorn

from skoscope.errors import InputError
from skoscope.service.views import Served
from skoscope.web.app import create_app
from skoscope.web.settings import Settings


def serve(workspace: Served, settings: Settings, listening: Callable[[str], None]) -> None:
    """Answer requests until the process is told to stop. `listening` hears the address."""
    app = create_app(workspace, settings)
    six = ":" in settings.host
    try:
        family = socket.AF_INET6 if six else socket.AF_INET
        listener = socket.create_server((settings.host, settings.port), family=family, backlog=1024)
    except OSError as error:
        raise InputError(
            f"The service cannot listen on {settings.host}, port {settings.port}: "
            f"{error.strerror}. Choose another --host or --port."
        ) from None
    with listener:
        host = f"[{settings.host}]" if six else settings.host
        listening(f"http://{host}:{listener.getsockname()[1]}")
        config = uvicorn.Config(
            app, log_level="warning", access_log=False, proxy_headers=False, server_header=False
        )
        uvicorn.Server(config).run([listener])
