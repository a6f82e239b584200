"""Damaged caches change no answer. Damaged data gives an error, and never another answer."""

import os
import random
import shutil
import time

import pytest

from skoscope import Workspace
from skoscope.errors import WorkspaceError
from tests.service_process import serving
from tests.stored.workspaces import copied, files_in, listed_files

ROUNDS = int(os.environ.get("SKOSCOPE_TEST_DAMAGE_ROUNDS", "1"))


def overwrite(path, chance, length=None):
    size = path.stat().st_size
    with path.open("r+b") as file:
        file.seek(chance.randrange(size) if size and length else 0)
        file.write(chance.randbytes(min(length or size, size - file.tell())))


DAMAGE = {
    "deleted": lambda path, chance: path.unlink(),
    "emptied": lambda path, chance: os.truncate(path, 0),
    "halved": lambda path, chance: os.truncate(path, path.stat().st_size // 2),
    "overwritten": overwrite,
    "scratched": lambda path, chance: overwrite(path, chance, 8),
}


def cached_answers(folder):
    with Workspace(folder) as workspace:
        return (
            workspace.show("Fruit"),
            workspace.revision("example", "first").thesaurus.uris,
            workspace.suggest("Pippins and cod", language="en"),
            workspace.search("apples"),
            workspace.search("mud", match="words", where="year=2018..2030"),
        )


def cache_files(folder):
    return sorted(path for path in (folder / "cache").rglob("*") if path.is_file())


@pytest.mark.parametrize("damage", DAMAGE)
def test_damage_to_a_cache_file_changes_no_answer(tmp_path, damage):
    folder, chance = copied(tmp_path / "workspace"), random.Random(damage)
    expected = cached_answers(folder)
    count = len(cache_files(folder))
    for number in range(count) if ROUNDS > 1 else chance.sample(range(count), 3):
        files = cache_files(folder)
        DAMAGE[damage](files[number % len(files)], chance)
        assert cached_answers(folder) == expected, files[number % len(files)]


def test_a_running_service_outlives_damage_to_its_caches(tmp_path):
    folder, chance = copied(tmp_path / "workspace"), random.Random(0)
    with serving(folder) as service:

        def answers():
            asked = [
                service.api.get("/search", params={"q": "apples"}),
                service.api.get("/search", params={"q": "mud", "match": "words"}),
                service.api.get("/thesauri/example/concept", params={"concept": "Fruit"}),
            ]
            return [response.raise_for_status().json() for response in asked]

        expected = answers()
        for damage in reversed(DAMAGE.values()):  # deleted files could take no more damage
            for path in cache_files(folder):
                damage(path, chance)
            time.sleep(0.02)
            assert answers() == expected


def stored_answers(workspace):
    yield workspace.record.statements(workspace.entry())
    yield [
        workspace.document("documents", "doc-002", annotation_set=name)
        for name in ("manual", "auto", "imported")
    ]
    yield workspace.annotation_sets()
    yield workspace.compare("together", "example").similarity


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_table_gives_an_error_or_the_right_answer(tmp_path, damage):
    folder, chance, refused = copied(tmp_path / "workspace"), random.Random(damage), 0
    with Workspace(folder) as workspace:
        expected, files = list(stored_answers(workspace)), listed_files(workspace)
    for path in [path for key, path in files.items() if key[0] != "models"] * ROUNDS:
        whole = path.read_bytes()
        DAMAGE[damage](path, chance)
        with Workspace(folder) as workspace:
            try:
                assert list(stored_answers(workspace)) == expected
            except WorkspaceError as error:
                assert "damaged" in str(error)
                refused += 1
                with pytest.raises(WorkspaceError, match="so no backup was made"):
                    workspace.backup(tmp_path / "backup")
        path.write_bytes(whole)
    assert refused >= (1 if damage == "scratched" else 4 * ROUNDS)
    assert list(tmp_path.iterdir()) == [folder]


@pytest.mark.parametrize("damage", list(DAMAGE)[:-1])
def test_a_damaged_record_is_named_and_never_taken_for_a_new_one(run, tmp_path, damage):
    folder = copied(tmp_path / "skoscope-workspace")
    DAMAGE[damage](folder / "workspace.sqlite", random.Random(0))
    before = files_in(folder)
    for command in ["show", "Fruit"], ["token", "add", "new"], ["backup", "copy"]:
        outcome = run(*command)
        assert outcome.status == 2
        assert "workspace.sqlite is missing or damaged. Restore" in outcome.err
    assert files_in(folder) == before


def test_one_wrong_letter_in_a_revision_is_noticed(tmp_path):
    record = copied(tmp_path / "workspace") / "workspace.sqlite"
    record.write_bytes(record.read_bytes().replace(b"Quinces", b"Quinced"))
    with Workspace(record.parent) as workspace:
        for use in lambda: workspace.show("Fruit"), lambda: workspace.backup(tmp_path / "backup"):
            with pytest.raises(WorkspaceError, match="missing or damaged"):
                use()


def test_a_lost_page_of_the_record_gives_an_error_or_the_right_answer(tmp_path):
    folder, chance = copied(tmp_path / "workspace"), random.Random(0)
    record, whole = folder / "workspace.sqlite", (folder / "workspace.sqlite").read_bytes()
    with Workspace(folder) as workspace:
        expected = list(stored_answers(workspace))
    pages = range(0, len(whole), 4096)
    for start in pages if ROUNDS > 1 else chance.sample(pages, 8):
        record.write_bytes(whole[:start] + bytes(4096) + whole[start + 4096 :])
        with Workspace(folder) as workspace:
            try:
                assert list(stored_answers(workspace)) == expected
            except WorkspaceError as error:
                assert "missing or damaged" in str(error)


def test_indexing_again_and_again_leaves_no_more_files(tmp_path):
    with Workspace(copied(tmp_path / "workspace")) as workspace:
        counts = []
        for limit in 1, 2, 3:
            workspace.index("documents", limit=limit)
            workspace.search("apples")
            counts.append(len(files_in(workspace.path)))
        assert counts[1] == counts[2]
        shutil.rmtree(workspace.path / "cache")
        assert workspace.search("apples").total == 3
