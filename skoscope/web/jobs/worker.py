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
from skoscope.model.records import plain
from skoscope.model.settings import Neo4jSettings
from skoscope.web.responses.messages import parameter

if TYPE_CHECKING:
    from skoscope.model.fit import Fit
    from skoscope.service.views import Served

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
            if order["use_case"] == "watch":
                _watch(workspace, reporter)
            files = {name: [*map(Path, paths)] for name, paths in order["files"].items()}
            result = _do(workspace, order["use_case"], order["options"] | files)
        reporter.say(state="done", result=plain(result, parameter))
    except SkoscopeError as error:
        message = spelled(str(error), parameter)
        reporter.say(state="failed", error=message.encode(errors="replace").decode())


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
    result = getattr(workspace, use_case)(*options.pop("uploads", ()), **options)
    if use_case == "advise":  # with edits in the form that can be sent back
        return replace(
            result,
            proposals=[replace(p, edits=[e.to_json() for e in p.edits]) for p in result.proposals],
        )
    return result


def _fit(
    workspace: "Served",
    thesaurus: str | list[Path],
    corpus: str | list[Path],
    limit: int,
    **reading: Any,
) -> "Fit":
    """Here each side may be several files."""
    warnings: tuple[str, ...] = ()
    if not isinstance(thesaurus, str):
        loaded = workspace.load(*thesaurus, next_free_name=True)
        thesaurus, warnings = loaded.name, loaded.warnings
    if not isinstance(corpus, str):
        added = workspace.add_corpus(*corpus, thesaurus=thesaurus, next_free_name=True, **reading)
        corpus, warnings = added.name, (*warnings, *added.warnings)
    fit = workspace.fit(thesaurus, corpus, language=reading["language"], limit=limit)
    return replace(fit, warnings=(*warnings, *fit.warnings))


def _end_with_the_service() -> None:
    os.read(0, 1)
    os.killpg(os.getpid(), signal.SIGTERM)
    time.sleep(GRACE_SECONDS)
    os.killpg(os.getpid(), signal.SIGKILL)


if __name__ == "__main__":
    main()
