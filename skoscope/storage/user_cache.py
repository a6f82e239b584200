"""The user's cache folder, for what is the same in every workspace."""

import os
from pathlib import Path

from skoscope.storage.cache import Cache


def user_cache(version: str) -> Cache | None:
    return Cache(folder, version) if (folder := user_folder()) else None


def user_folder() -> Path | None:
    """None where the user has no such folder that can be written to."""
    try:
        folder = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "skoscope"
        folder.mkdir(parents=True, exist_ok=True)
    except (OSError, RuntimeError):  # the latter without a home
        return None
    return folder if os.access(folder, os.W_OK) else None
