"""nginx on loopback, with the manual's configuration and a certificate made for the test."""

import re
import shutil
import socket
import ssl
import subprocess
from contextlib import contextmanager
from pathlib import Path

import httpx

from tests.web.running import eventually

HOST = "thesaurus.localhost"
"""Browsers take it for loopback, and the service for a name like any other."""

NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
_MANUAL = Path(__file__).parents[1] / "docs" / "guides" / "service.md"
_AROUND = """daemon off; master_process off; pid nginx.pid; events {}
http {
    access_log off; gzip on; gzip_types application/json;
    client_body_temp_path body; proxy_temp_path proxy;
    fastcgi_temp_path fastcgi; uwsgi_temp_path uwsgi; scgi_temp_path scgi;
    %s
}"""


@contextmanager
def proxy(folder, port, service_url):
    """A client that asks the proxy by its name, and trusts its certificate alone."""
    request = "req -x509 -newkey rsa:2048 -nodes -days 1 -keyout key.pem -out certificate.pem"
    names = "-subj", f"/CN={HOST}", "-addext", f"subjectAltName=DNS:{HOST},IP:127.0.0.1"
    subprocess.run(
        ["openssl", *request.split(), *names], cwd=folder, check=True, capture_output=True
    )
    [server] = re.findall(r"```nginx\n(.*?)```", _MANUAL.read_text("utf-8"), re.DOTALL)
    for theirs, ours in {
        "listen 443": f"listen 127.0.0.1:{port}",
        "thesaurus.example.org": HOST,
        "/etc/ssl/thesaurus": str(folder),
        "http://127.0.0.1:8750": service_url,
    }.items():
        assert theirs in server
        server = server.replace(theirs, ours)
    (folder / "nginx.conf").write_text(_AROUND % server)
    client = httpx.Client(
        base_url=f"https://127.0.0.1:{port}",
        headers={"Host": f"{HOST}:{port}"},
        verify=ssl.create_default_context(cafile=folder / "certificate.pem"),
        timeout=120,
        trust_env=False,
    )
    with (
        subprocess.Popen([NGINX, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as nginx,
        client,
    ):
        try:
            eventually(lambda: nginx.poll() is not None or _listens(port))
            assert nginx.poll() is None, "nginx refused the configuration."
            yield client
        finally:
            nginx.terminate()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as spare:
        return spare.getsockname()[1]


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
