"""The file in which a running service leaves its token for its owner's programs."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def token_file(workspace: Path, port: int, secret: str) -> Iterator[Path]:
    """Only its owner can ever read it. For a read-only workspace it is a temporary file."""
    try:
        workspace.mkdir(parents=True, exist_ok=True)
        descriptor, name = tempfile.mkstemp(dir=workspace)
    except OSError:
        descriptor, name = tempfile.mkstemp()
    with os.fdopen(descriptor, "w") as file:
        file.write(secret)
    path = Path(name).replace(Path(name).with_name(f"token-{port}"))
    try:
        yield path
    finally:
        path.unlink(missing_ok=True)
