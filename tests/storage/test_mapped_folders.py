"""A mapped folder gives all of its parts or asks again, whatever others do to it meanwhile."""

from pathlib import Path

import numpy as np
import pytest

from skoscope.errors import ReplacedError
from skoscope.storage import mapped
from skoscope.storage.database import Database

RECIPE = mapped.Recipe("postings", ["set.parquet"])


def make():
    return {"offsets": np.arange(3), "weights": np.ones(2)}


def test_a_folder_that_is_filled_anew_while_it_is_opened_gives_no_half(tmp_path, monkeypatch):
    database = Database(tmp_path)
    assert set(mapped.mapped_parts(database, RECIPE, make)) == {"offsets", "weights"}
    [folder] = {path.parent for path in tmp_path.rglob("*.npy")}
    files = list(folder.glob("*.npy"))
    files[0].unlink()

    def refill_and_map(path: Path):
        monkeypatch.undo()
        mapped.mapped_parts(database, RECIPE, make)
        return mapped._mapped(path)

    monkeypatch.setattr(mapped, "mapped_folder", lambda *_: folder)  # it was whole a moment ago
    monkeypatch.setattr(mapped, "_mapped", refill_and_map)
    with pytest.raises(ReplacedError):
        mapped.mapped_parts(database, RECIPE, make)
    assert set(mapped.mapped_parts(database, RECIPE, make)) == {"offsets", "weights"}
