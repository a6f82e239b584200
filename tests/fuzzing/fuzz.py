"""Damaged inputs must give a result or a SkoscopeError, and soon.

For a longer run: `python -m tests.fuzzing.fuzz ROUNDS SEED [TARGET]...`
"""

import random
import signal
import sys
import tempfile
import traceback
from pathlib import Path

from skoscope.errors import SkoscopeError
from tests.fuzzing.mutation import mutated
from tests.fuzzing.targets import TARGETS
from tests.support import ANIMALS, corpus_file, turtle_of, workspace_of

_PATIENCE = 20  # seconds of processor time, which must cover compiling
_METADATA = {"year": 1999, "date": "1999-07-01", "language": "en"}


class Hang(BaseException):
    """No parser's handler may take it for a fault of the file."""


def _hang(*_):
    raise Hang


def faults(ws, folder, name, rounds, seed):
    """A description of each different failure. The sound input comes first, and must pass."""
    target, found = TARGETS[name], {}
    path, chance = folder / target.file, random.Random(f"{name} {seed}")
    sound = target.sound
    for content in [sound, *(mutated(chance, sound) for _ in range(rounds))]:
        path.write_bytes(target.packed(content))
        signal.setitimer(signal.ITIMER_PROF, _PATIENCE)
        try:
            target.use(path, ws)
        except BaseException as error:  # a panic in Rust is no Exception
            if isinstance(error, KeyboardInterrupt):
                raise
            if content is sound or not isinstance(error, SkoscopeError):
                frames = traceback.extract_tb(error.__traceback__)
                ours = [frame for frame in frames if "skoscope" in Path(frame.filename).parts]
                place = "".join(traceback.format_list(ours[-2:]))
                found.setdefault(place, f"{name}: {error!r:.200}\n{place}  {content!r:.400}")
    signal.setitimer(signal.ITIMER_PROF, 0)
    return list(found.values())


def main(rounds, seed, *names):
    signal.signal(signal.SIGPROF, _hang)
    failed = False
    with tempfile.TemporaryDirectory() as folder, workspace_of(turtle_of(ANIMALS)) as ws:
        ws.add_corpus(corpus_file(folder, [("A dog", ["dog"], _METADATA), ("A cat", ["cat"])]))
        ws.index("documents")
        for name in names or TARGETS:
            for fault in faults(ws, Path(folder), name, int(rounds), seed):
                print(fault, flush=True)
                failed = True
    return failed


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
