"""The process that does one job, or keeps watch on Neo4j.

It reads its order as a line of JSON, and reports in such lines. The service keeps the pipe open,
so the end of the input means that the service has gone.
"""

import os
import signal
import sys
import threading
import time
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

import orjson

from skoscope.errors import SkoscopeError
from skoscope.model.messages import spelled
from skoscope.model.progress import silent
from skoscope.model.reading import ColumnsError
from skoscope.model.records import plain
from skoscope.model.settings import Neo4jSettings
from skoscope.service.thesauri.merge.conflicts import MergeError
from skoscope.web.responses.messages import parameter

if TYPE_CHECKING:
    from skoscope.model.fit import Fit
    from skoscope.service.corpora.corpora import CorpusAdded
    from skoscope.service.thesauri.load import Loaded
    from skoscope.service.views import Served
    from skoscope.service.workspace import Workspace

GRACE_SECONDS = 2
"""For cleaning up, between being told to stop and being killed."""

_NICENESS = 10
_SECONDS_BETWEEN_REPORTS = 0.1
_REST_TO_WORK, _SHORTEST_REST, _LONGEST_REST = 5, 1, 60


class Reporter:
    def __init__(self) -> None:
        self._pipe = os.fdopen(os.dup(1), "wb")
        os.dup2(2, 1)  # what a library prints is no report
        self._step, self._told = "", 0.0

    def say(self, **fields: Any) -> None:
        options = orjson.OPT_SERIALIZE_NUMPY | orjson.OPT_NON_STR_KEYS | orjson.OPT_APPEND_NEWLINE
        self._pipe.write(orjson.dumps(fields, option=options))
        self._pipe.flush()

    def progress(self, step: str, done: int, total: int | None) -> None:
        if step != self._step or time.monotonic() - self._told > _SECONDS_BETWEEN_REPORTS:
            self._step, self._told = step, time.monotonic()
            self.say(step=step, done=done, total=total)


def main() -> None:
    os.nice(_NICENESS)
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    reporter = Reporter()
    from skoscope.service.views import Served  # a spare process does this before its order comes

    if not (line := sys.stdin.buffer.readline()):
        return
    order = orjson.loads(line)
    threading.Thread(target=_end_with_the_service, daemon=True).start()
    neo4j = order["neo4j"] and Neo4jSettings(**order["neo4j"])
    try:
        with Served(
            order["workspace"], neo4j=neo4j, author=order["author"], progress=reporter.progress
        ) as workspace:
            workspace.embedding_model = order["embedding_model"]
            if order["use_case"] == "watch":
                _watch(workspace, reporter)
            options = order["options"]
            for name, paths in order["files"].items():
                (options if name == "uploads" else options[name])["uploads"] = [*map(Path, paths)]
            result = _do(workspace, order["use_case"], options)
        reporter.say(state="done", result=plain(result, parameter))
    except SkoscopeError as error:
        message = spelled(str(error), parameter)
        reading = plain(error.reading) if isinstance(error, ColumnsError) else None
        conflicts = plain(error.conflicts) if isinstance(error, MergeError) else None
        reporter.say(
            state="failed",
            error=message.encode(errors="replace").decode(),
            reading=reading,
            conflicts=conflicts,
        )


def _watch(workspace: "Served", reporter: Reporter) -> NoReturn:
    """Neo4j tells of no changes, so the graph is read again and again."""
    from skoscope.service.history.neo4j_sync.watch import take_in

    workspace.progress = silent
    while True:
        start = time.monotonic()
        state = take_in(workspace)
        reporter.say(**plain(state, parameter))
        rest = 0 if state.error else _REST_TO_WORK * (time.monotonic() - start)
        time.sleep(min(max(_SHORTEST_REST, rest), _LONGEST_REST))


def _do(workspace: "Served", use_case: str, options: dict[str, Any]) -> object:
    if use_case == "fit":
        return _fit(workspace, **options)
    if use_case == "add_corpus" and isinstance(options["thesaurus"], dict):
        return _add_with_thesaurus(workspace, **options)
    result = getattr(workspace, use_case)(*options.pop("uploads", ()), **options)
    if use_case == "advise":  # with edits in the form that can be sent back
        return replace(
            result,
            proposals=[replace(p, edits=[e.to_json() for e in p.edits]) for p in result.proposals],
        )
    return result


def _load(workspace: "Workspace", uploads: list[Path], **options: Any) -> "Loaded":
    return workspace.load(*uploads, next_free_name=options["name"] is None, **options)


def _add_with_thesaurus(
    workspace: "Served", thesaurus: dict[str, Any], uploads: list[Path], **options: Any
) -> "CorpusAdded":
    from skoscope.service.workspace import Workspace

    with Workspace(progress=workspace.progress) as temporary:
        target = temporary if options["dry_run"] else workspace
        return target.add_corpus(*uploads, thesaurus=_load(target, **thesaurus).name, **options)


def _fit(
    workspace: "Served",
    thesaurus: str | dict[str, Any],
    corpus: str | dict[str, Any],
    limit: int,
    **reading: Any,
) -> "Fit":
    """Here each side may be several files."""
    from skoscope.service.corpora.corpora import undone_on_failure
    from skoscope.service.fit.fit import with_readings

    steps: list[Loaded | CorpusAdded] = []
    if not isinstance(thesaurus, str):
        steps.append(_load(workspace, **thesaurus))
        thesaurus = steps[-1].name
    with undone_on_failure(workspace) as added:
        if not isinstance(corpus, str):
            naming = {"name": corpus["name"], "next_free_name": corpus["name"] is None}
            added.append(
                workspace.add_corpus(*corpus["uploads"], thesaurus=thesaurus, **naming, **reading)
            )
            corpus = added[0].name
        fit = workspace.fit(thesaurus, corpus, language=reading["language"], limit=limit)
    steps += added
    warnings = (warning for step in steps for warning in step.warnings)
    return replace(with_readings(fit, steps), warnings=(*warnings, *fit.warnings))


def _end_with_the_service() -> None:
    os.read(0, 1)
    os.killpg(os.getpid(), signal.SIGTERM)
    time.sleep(GRACE_SECONDS)
    os.killpg(os.getpid(), signal.SIGKILL)


if __name__ == "__main__":
    main()
