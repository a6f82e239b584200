"""The store of embeddings gives back what was written, or nothing."""

import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from skoscope.storage.embeddings import EmbeddingStore

VECTORS = {f"label {n}": random.Random(n).randbytes(64) for n in range(1000)}


@pytest.fixture
def store(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    return EmbeddingStore("model")


def test_vectors_are_kept_by_model_and_text_without_the_text(store, tmp_path):
    store.write(VECTORS)
    assert EmbeddingStore("model").read([*VECTORS, "Label 1"]) == VECTORS
    (file,) = tmp_path.rglob("*.sqlite")
    assert b"label" not in file.read_bytes()
    assert EmbeddingStore("another").read([*VECTORS]) == {}


@pytest.mark.parametrize("seed", range(20))
def test_damage_gives_no_wrong_vector_and_is_mended(store, tmp_path, seed):
    store.write(VECTORS)
    (file,) = tmp_path.rglob("*.sqlite")
    content, chance = bytearray(file.read_bytes()), random.Random(seed)
    for _ in range(30):
        content[chance.randrange(len(content) if seed % 2 else 4096)] ^= 0xFF
    file.write_bytes(content[: len(content) // 2] if seed == 1 else content)
    for _ in range(3):
        found = store.read([*VECTORS])
        assert found.items() <= VECTORS.items()
        store.write({text: VECTORS[text] for text in VECTORS.keys() - found})
    assert store.read([*VECTORS]) == VECTORS


def test_several_may_write_at_once(store):
    parts = [dict([*VECTORS.items()][start::8]) for start in range(8)]
    with ThreadPoolExecutor(8) as threads:
        list(threads.map(lambda part: EmbeddingStore("model").write(part), parts))
    assert store.read([*VECTORS]) == VECTORS


def test_without_a_cache_folder_nothing_is_kept(store, tmp_path):
    (tmp_path / "skoscope").write_text("a file in its way")
    store.write(VECTORS)
    assert store.read([*VECTORS]) == {}
