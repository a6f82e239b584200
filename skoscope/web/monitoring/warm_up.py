"""Work between requests, so that the first one after a change is as quick as the others."""

import threading
import traceback
from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from functools import partial

from skoscope.errors import SkoscopeError
from skoscope.service.fit.treemap import map_structure
from skoscope.service.views import Served
from skoscope.web.memory import Trimmer
from skoscope.web.monitoring.logs import log

_SECONDS_BETWEEN_LOOKS = 0.5
_TEXT = "A text to warm up with."


class Warmer:
    def __init__(self, workspace: Served) -> None:
        self._workspace = workspace
        self._done: set[Hashable] = set()
        self._trimmer = Trimmer()
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._keep_warm, name="warming")

    @property
    def warm(self) -> bool:
        return self._done >= dict(self._steps()).keys()

    def start(self) -> None:
        self._thread.start()
        self._trimmer.start()

    def close(self) -> None:
        self._stop.set()
        self._thread.join()
        self._trimmer.close()

    def _keep_warm(self) -> None:
        while not self._stop.is_set():
            with suppress(SkoscopeError):  # /ready tells of a workspace that cannot be read
                steps = dict(self._steps())
                self._trimmer.littered |= not self._done <= steps.keys()
                self._done &= steps.keys()
                for key, step in steps.items():
                    if key not in self._done and not self._stop.is_set():
                        _attempt(step)
                        self._done.add(key)
            self._stop.wait(_SECONDS_BETWEEN_LOOKS)

    def _steps(self) -> Iterator[tuple[Hashable, Callable[[], object]]]:
        """Each with what it depends on."""
        workspace = self._workspace
        latest = {name: workspace.record.latest(name) for name in workspace.record.thesauri()}
        tokens = {name: entry.token for name, entry in latest.items() if entry}
        for use in self._look_up, self._suggest:
            for name, token in tokens.items():
                yield (use, token), partial(use, name)
        for model in workspace.models():
            key = repr(model), tokens.get(model.thesaurus)
            yield key, partial(workspace.suggest, _TEXT, model=model.name)

    def _look_up(self, name: str) -> None:
        workspace = self._workspace
        revision = workspace.revision(name)
        map_structure(revision, None)
        for uri in revision.thesaurus.uris[:1].to_pylist():
            workspace.complete(workspace.show(uri, thesaurus=name).label, thesaurus=name)
            workspace.similarity(uri, uri, thesaurus=name)

    def _suggest(self, name: str) -> None:
        for language in self._workspace.revision(name).thesaurus.languages[:1] or ["en"]:
            self._workspace.suggest(_TEXT, language=language, thesaurus=name)


def _attempt(step: Callable[[], object]) -> None:
    try:
        step()
    except SkoscopeError as error:
        log("warning", "not warmed", error=str(error))
    except Exception:
        log("error", "not warmed", traceback=traceback.format_exc())
