"""32 readers and 4 editors on the real service, with commands beside it.

    python -m tests.soak WORKSPACE --seconds 600 [--neo4j]

It works on a copy of the workspace, which needs one thesaurus, and indexes its smallest corpus.
Each edit writes one new stamp to four places. An answer must show the same stamp in all that it
covers, and that stamp must be the editor's last at the revision which the answer names.
"""

import argparse
import json
import random
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from statistics import median

import httpx
import psutil

import skoscope
from tests.neo4j_server import neo4j_server
from tests.service_process import bearer, environment_with, serving

READERS, EDITORS = 32, 4
COMMAND_LINE = EDITORS
"""The number of the editor that is a command."""

_STAMP = re.compile(r"soak(\d)n(\d+)")


@dataclass
class Outcome:
    acknowledged: dict = field(default_factory=dict)
    """The revision of each editor's each edit."""
    seen: set = field(default_factory=set)
    """Route, whether anonymous, editor, revision and stamp."""
    statuses: list = field(default_factory=list)
    commands: Counter = field(default_factory=Counter)
    faults: list = field(default_factory=list)
    samples: list = field(default_factory=list)


def edits_of(uris, editor, number):
    """Besides the stamps, each leaves a hidden label for good."""
    concept, stamp, rest = uris[editor], f"soak{editor}n{number}", uris[COMMAND_LINE + 1 :]
    changes = [
        {"edit": "set-note", "text": stamp},
        {"edit": "set-note", "text": stamp, "kind": "definition"},
        {"edit": "add-label", "text": stamp},
        {"edit": "add-label", "text": f"{stamp} too"},
    ]
    for old in [f"soak{editor}n{number - 1}", f"soak{editor}n{number - 1} too"] * bool(number):
        changes.append({"edit": "remove-label", "text": old})
    kept = {"edit": "add-label", "text": f"kept{editor}n{number}", "kind": "hidden"}
    lasting = kept | {"concept": rest[(number * 5 + editor) % len(rest)]}
    return [*(change | {"concept": concept} for change in changes), lasting]


def reads_of(name, uri, editor, corpus):
    """Weight, path, parameters or JSON, and how often the answer has the editor's stamp."""
    api, about = f"/api/v1/thesauri/{name}", {"concept": uri}
    wanted = [{"id": key} for key in ("altLabel", "definition", "scopeNote")]
    cypher = {"query": "MATCH (c:Concept {uri: $uri}) RETURN c", "parameters": {"uri": uri}}
    private = [(1, "/api/v1/search", {"q": "taxes", "corpora": corpus}, None)] if corpus else []
    return [
        *private,
        (40, f"{api}/concept", about, 4),
        (10, f"{api}/complete", {"q": f"soak{editor}n"}, None),
        (10, f"{api}/nearest", about, None),
        (10, f"/rest/v1/{name}/label", {"uri": uri}, 2),
        (5, f"/rest/v1/{name}/search", {"query": f"soak{editor}n*"}, 2),
        (5, "/data", {"uri": uri, "format": "nt"}, 4),
        (2, "/data", {"uri": uri, "format": "html"}, None),
        (5, f"/reconcile/{name}", {"extend": json.dumps({"ids": [uri], "properties": wanted})}, 4),
        (3, "/sparql", {"query": f"SELECT ?o {{ <{uri}> ?p ?o }}"}, 4),
        (1, "/api/v1/cypher", cypher, None),
        (5, f"{api}/suggest", {"text": "Taxes on the import of coal and steel"}, None),
        (0.3, f"{api}/export", {}, 4),
        (1, f"{api}/map", {}, None),
        (0.3, "/.well-known/void", {"format": "ttl"}, None),
        (0.2, f"/data/{name}.nt", {}, 4),
    ]


class Soak:
    def __init__(self, folder, neo4j=None):
        self.folder, self.neo4j, self.outcome = folder, neo4j, Outcome()
        with skoscope.Workspace(folder, neo4j=neo4j) as workspace:
            revision = workspace.revision()
            self.name, self.uris = revision.name, revision.thesaurus.uris.to_pylist()
            corpora = workspace.catalogue.corpora().values()
            self.corpus = min(corpora, key=lambda corpus: corpus.documents).name
            self.release = folder.parent / "release.nt"
            workspace.export(self.release)
            for editor in range(COMMAND_LINE + 1):
                edits = map(skoscope.edits.Edit.from_json, edits_of(self.uris, editor, 0))
                edited = workspace.edit(*edits, reason=f"soak{editor}n0")
                self.outcome.acknowledged[editor, 0] = edited.revision
            workspace.release("soak")
            self.token = bearer(workspace.add_token("soak", role="editor"))

    def run(self, seconds):
        with serving(self.folder, "--public", "thesauri", neo4j=self.neo4j) as service:
            self.url, self.end = service.url, time.monotonic() + seconds
            with ThreadPoolExecutor(READERS + EDITORS + 1) as pool:
                tasks = [pool.submit(self.read, reader) for reader in range(READERS)]
                tasks += [pool.submit(self.edit, editor) for editor in range(EDITORS)]
                tasks.append(pool.submit(self.command))
                while self.running:
                    self.outcome.samples.append(_sample(service.process.pid, self.folder))
                    time.sleep(seconds / 100)
            self.outcome.faults += filter(None, (task.exception() for task in tasks))
            children = psutil.Process(service.process.pid).children(recursive=True)
            export = service.api.get(f"/thesauri/{self.name}/export", headers=self.token).text
            errors = [line for line in service.log.open() if '"traceback"' in line]
        self.outcome.faults += errors + psutil.wait_procs(children, 5)[1]
        self.verify(export)
        return self.outcome

    @property
    def running(self):
        return time.monotonic() < self.end

    def client(self, headers):
        return httpx.Client(
            base_url=self.url, headers=headers, timeout=300, trust_env=False, verify=False
        )

    def read(self, reader):
        chance, anonymous = random.Random(reader), reader % 4 == 0
        corpus = None if anonymous else self.corpus
        with self.client({} if anonymous else self.token) as http:
            while self.running:
                editor = chance.randrange(COMMAND_LINE + 1)
                reads = reads_of(self.name, self.uris[editor], editor, corpus)
                [(_, path, given, times)] = chance.choices(reads, [read[0] for read in reads])
                posted = path.endswith(("cypher", "suggest"))
                answer = http.post(path, json=given) if posted else http.get(path, params=given)
                if self.succeeded(answer):
                    self.note(answer, anonymous, editor, times)

    def succeeded(self, answer):
        """429 is the stated answer to more than the service takes at once."""
        self.outcome.statuses.append(answer.status_code)
        if answer.status_code not in (200, 429):
            self.outcome.faults.append(f"{answer.status_code} {answer.url.path} {answer.text}")
        return answer.status_code == 200

    def note(self, answer, anonymous, editor, times):
        path = answer.url.path
        stamps = [int(n) for who, n in _STAMP.findall(answer.text) if int(who) == editor]
        if len(set(stamps)) > 1 or times not in (None, len(stamps)):
            self.outcome.faults.append(f"{path} has the stamps {stamps} of editor {editor}")
        elif stamps and "content-disposition" not in answer.headers:  # which names no revision
            tag = answer.headers.get("etag")
            revision = re.match(r'"(\d+)', tag)[1] if tag else answer.json()["revisions"][self.name]
            self.outcome.seen.add((path, anonymous, editor, int(revision), stamps[0]))

    def edit(self, editor):
        with self.client(self.token) as http:
            for number in count(1):
                body = {"edits": edits_of(self.uris, editor, number)}
                body["reason"] = f"soak{editor}n{number}"
                path = f"/api/v1/thesauri/{self.name}/edits"
                answer = http.post(path, json=body, headers={"If-Match": "*"})
                if not self.succeeded(answer):
                    return
                self.outcome.acknowledged[editor, number] = answer.json()["revision"]
                if not self.running:
                    return

    def command(self):
        file = self.folder.parent / "edits.json"
        for number in count(1):
            file.write_text(json.dumps(edits_of(self.uris, COMMAND_LINE, number)))
            edited = self.skoscope("edit", "apply", file, "--reason", f"soak{EDITORS}n{number}")
            self.outcome.acknowledged[COMMAND_LINE, number] = edited["revision"]
            with self.release.open("a") as release:
                release.write(f'<{self.uris[-1]}> <urn:x-soak:load> "{number}" .\n')
            load = "load", self.release, "--name", self.name
            for words in ("release", f"v{number}"), load, ("index", self.corpus):
                if not self.running:
                    return
                self.skoscope(*words)

    def skoscope(self, *words):
        command = [sys.executable, "-m", "skoscope", *words, "--workspace", self.folder]
        command, environment = [*command, "--format", "json"], environment_with(self.neo4j)
        done = subprocess.run(command, capture_output=True, text=True, env=environment)
        assert done.returncode == 0, done.stderr
        self.outcome.commands[words[0]] += 1
        return json.loads(done.stdout)

    def verify(self, export):
        acknowledged, faults = self.outcome.acknowledged, self.outcome.faults
        with skoscope.Workspace(self.folder, neo4j=self.neo4j) as workspace:
            reasons = {each.revision: each.reason for each in workspace.history(limit=10**9)}
            releases = {release.revision for release in workspace.releases()}
            if self.neo4j:
                faults += workspace.sync(dry_run=True).changes
                workspace.remove_thesaurus(self.name, confirm=True)
        exported = set(re.findall(r"kept\dn\d+", export))
        for (editor, number), revision in acknowledged.items():
            if reasons.get(revision) != f"soak{editor}n{number}":
                faults.append(f"The history lacks edit {number} of editor {editor}")
            if f"kept{editor}n{number}" not in exported:
                faults.append(f"The export lacks edit {number} of editor {editor}")
        for path, anonymous, editor, revision, stamp in self.outcome.seen:
            until = acknowledged.get((editor, stamp + 1), float("inf"))
            if not acknowledged[editor, stamp] <= revision < until:
                faults.append(f"{path} shows stamp {stamp} of {editor} at revision {revision}")
            if anonymous and revision not in releases:
                faults.append(f"{path} shows the draft {revision} to anyone")


def _sample(pid, folder):
    service, workers, cache = psutil.Process(pid), 0, 0
    for child in (children := service.children(recursive=True)):
        with suppress(psutil.Error):
            workers += child.memory_info().rss
    with suppress(FileNotFoundError):
        for file in (folder / "cache").rglob("*"):
            with suppress(FileNotFoundError):
                cache += file.stat().st_size
    return {
        "memory, MB": service.memory_info().rss >> 20,
        "threads": service.num_threads(),
        "descriptors": service.num_fds(),
        "child processes": len(children),
        "their memory, MB": workers >> 20,
        "cache, MB": cache >> 20,
    }


def levels(samples):
    """Each figure's median in each fifth of the time."""
    fifths = [samples[len(samples) * n // 5 : len(samples) * (n + 1) // 5] for n in range(5)]
    return {name: [median(s[name] for s in fifth) for fifth in fifths] for name in samples[0]}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("workspace", type=Path)
    parser.add_argument("--seconds", type=float, default=600)
    parser.add_argument("--neo4j", action="store_true", help="keep the graph in the tests' Neo4j")
    asked = parser.parse_args()
    server = neo4j_server() if asked.neo4j else nullcontext()
    with tempfile.TemporaryDirectory() as folder, server as neo4j:
        copy = shutil.copytree(asked.workspace, Path(folder, "workspace"))
        outcome = Soak(copy, neo4j).run(asked.seconds)
    print("answers", dict(Counter(outcome.statuses)), "commands", dict(outcome.commands))
    print(len(outcome.acknowledged), "edits,", len(outcome.seen), "distinct answers compared")
    for name, figures in levels(outcome.samples).items():
        print(f"{name:20}", *(f"{figure:8.0f}" for figure in figures))
    for fault, times in Counter(map(repr, outcome.faults)).most_common(20):
        print(f"{times} × {fault}")
    sys.exit(bool(outcome.faults))


if __name__ == "__main__":
    main()
