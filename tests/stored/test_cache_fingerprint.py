"""A cache that other code has made is not read."""

import pytest

from skoscope.storage import cache


@pytest.mark.parametrize(
    ("file", "counts"),
    [
        ("cypher/queries/ladybug/depths.cypher", True),
        ("service/search/collection.py", True),
        ("storage/mapped.py", True),
        ("jit.py", True),
        ("web/app.py", False),
    ],
)
def test_the_fingerprint_covers_whatever_computes(tmp_path, monkeypatch, file, counts):
    monkeypatch.setattr(cache, "__file__", str(tmp_path / "storage" / "cache.py"))
    (tmp_path / file).parent.mkdir(parents=True, exist_ok=True)
    fingerprints = set()
    for text in "before", "after":
        (tmp_path / file).write_text(text)
        fingerprints.add(cache.installation.__wrapped__())
    assert len(fingerprints) == 1 + counts
