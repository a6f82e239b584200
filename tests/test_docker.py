"""The compose file, as Compose itself reads it. No Docker engine is needed or used."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.service_process import serving

COMPOSE_FILE = Path(__file__).resolve().parent.parent / "docker" / "compose.yaml"
PASSWORD = "an example $ecret"


@pytest.fixture(scope="module")
def read_compose_file(missing):
    for command in (["docker-compose"], ["docker", "compose"]):
        if shutil.which(command[0]) and run([*command, "version"]).returncode == 0:
            files = ["--file", COMPOSE_FILE, "--env-file", os.devnull]
            return lambda **env: run([*command, *files, "config", "--format", "json"], **env)
    return missing("no Docker Compose")


@pytest.fixture(scope="module")
def services(read_compose_file):
    result = read_compose_file(NEO4J_PASSWORD=PASSWORD)
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout.replace("$$", "$"))["services"]


def run(command, **env):
    return subprocess.run(command, env=os.environ | env, capture_output=True, text=True)


@pytest.mark.parametrize("env", [{}, {"NEO4J_PASSWORD": ""}])
def test_there_is_no_default_password(read_compose_file, env):
    result = read_compose_file(**env)
    assert result.returncode != 0
    assert "choose a password" in result.stderr


def test_every_port_is_on_loopback(services):
    ports = [port for service in services.values() for port in service.get("ports", [])]
    assert {port.get("host_ip") for port in ports} == {"127.0.0.1"}


def test_skoscope_waits_for_neo4j_and_has_its_credentials(services):
    given = services["skoscope"]["environment"]
    expected = services["neo4j"]["environment"]["NEO4J_AUTH"]
    assert f"{given['NEO4J_USERNAME']}/{given['NEO4J_PASSWORD']}" == expected
    assert services["skoscope"]["depends_on"]["neo4j"]["condition"] == "service_healthy"


def test_the_health_check_of_neo4j_passes_the_password_on_intact(services, tmp_path):
    shell = tmp_path / "cypher-shell"
    shell.write_text('#!/bin/sh\nprintf %s "$NEO4J_PASSWORD"\n')
    shell.chmod(0o755)
    neo4j = services["neo4j"]
    _, check = neo4j["healthcheck"]["test"]
    result = run(["/bin/sh", "-c", check], PATH=str(tmp_path), **neo4j["environment"])
    assert result.stdout == PASSWORD


@pytest.mark.parametrize(
    "setting",
    [
        "NEO4J_dbms_usage__report_enabled",
        "NEO4J_client_allow__telemetry",
        "NEO4J_dbms_security_allow__csv__import__from__file__urls",
    ],
)
def test_neo4j_sends_no_reports_and_imports_no_files(services, setting):
    assert services["neo4j"]["environment"][setting] == "false"


def test_what_the_dockerfile_copies_exists_and_is_not_ignored(services):
    build = services["skoscope"]["build"]
    context = Path(build["context"])
    dockerfile = context / build["dockerfile"]
    sources = {
        source.rstrip("/")
        for line in dockerfile.read_text().splitlines()
        if line.startswith("COPY ") and "--from=" not in line
        for source in line.split()[1:-1]
    }
    rules = dockerfile.with_suffix(".dockerignore").read_text().splitlines()
    assert sources == {rule[1:] for rule in rules if rule.startswith("!")}
    assert [source for source in sources if not (context / source).exists()] == []


def test_the_containers_commands_start_a_healthy_service_on_the_published_port(services, tmp_path):
    """They are run outside a container, on loopback and a free port."""
    serve, check = docker_commands()
    (published,) = services["skoscope"]["ports"]
    port = str(published["target"])
    assert serve[1:] == ["serve", "--host", "0.0.0.0", "--port", port]
    with serving(tmp_path) as service:
        script = check[-1].replace(port, service.url.rpartition(":")[2])
        assert run([sys.executable, "-c", script]).returncode == 0
        (tmp_path / "workspace.sqlite").write_text("no database" * 100)
        assert run([sys.executable, "-c", script]).returncode == 1


def docker_commands():
    text = COMPOSE_FILE.with_name("Dockerfile").read_text()
    return [json.loads(found) for found in re.findall(r"CMD (\[.*\])", text)[::-1]]
