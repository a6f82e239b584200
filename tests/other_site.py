"""A page of another origin than the service's."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer


@contextmanager
def on_another_site(page, folder, host="127.0.0.1"):
    handler = partial(SimpleHTTPRequestHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            page.goto(f"http://{host}:{server.server_port}/")
            yield
        finally:
            server.shutdown()
