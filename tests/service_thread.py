"""The service in the test's own process, which saves starting Python and importing everything.

It listens on loopback, so that browsers and other people's clients can reach it. A test of the log,
of signals, of the token's file or of the process's memory needs `service_process` instead.
"""

import socket
import threading
from contextlib import contextmanager

import uvicorn

from skoscope.service.admin.tokens import new_secret
from skoscope.service.views import Served
from skoscope.web.app import create_app
from skoscope.web.security.connection_limits import Connection
from skoscope.web.settings import STOPPING_SECONDS, Settings
from tests.service_process import clients_of


@contextmanager
def serving(folder, *, public=None, neo4j=None, embedding_model=None):
    """The service on a free loopback port, for the workspace in `folder`."""
    settings = Settings(port=0, public=public)
    with (
        Served(folder, neo4j=neo4j) as workspace,
        socket.create_server((settings.host, 0)) as listener,
    ):
        workspace.embedding_model = embedding_model
        token = None if workspace.tokens() else new_secret()
        server = uvicorn.Server(
            uvicorn.Config(
                create_app(workspace, settings, token),
                http=Connection,
                ws="none",
                lifespan="on",
                log_config=None,
                access_log=False,
                proxy_headers=False,
                server_header=False,
                timeout_graceful_shutdown=STOPPING_SECONDS,
            )
        )
        url = f"http://{settings.host}:{listener.getsockname()[1]}"
        thread = threading.Thread(target=server.run, args=[[listener]], name="service")
        thread.start()
        try:
            with clients_of(url, token) as service:
                yield service
        finally:
            server.should_exit = True
            thread.join()
