import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest


class Endpoint(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.calls += 1
        self.rfile.read(int(self.headers.get("content-length", 0)))
        body = b'{"head": {"vars": []}, "results": {"bindings": [{}]}}'
        self.send_response(200)
        self.send_header("Content-Type", "application/sparql-results+json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    do_GET = do_POST

    def log_message(self, *arguments):
        """The test counts calls itself."""


@pytest.fixture(scope="module")
def listener():
    """A SPARQL endpoint on loopback, with its `url` and the number of `calls` so far."""
    with HTTPServer(("127.0.0.1", 0), Endpoint) as server:
        server.calls, server.url = 0, f"http://127.0.0.1:{server.server_port}/"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()
