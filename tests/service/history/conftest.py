import pytest

import skoscope
from tests.support import ANIMALS, turtle_file, turtle_of

DATED = "".join(f'\n:{name} dct:modified "2001-02-03" .' for name in ANIMALS)


@pytest.fixture
def animals(tmp_path):
    return turtle_file(tmp_path, turtle_of(ANIMALS) + DATED, "animals.ttl")


@pytest.fixture
def ws(tmp_path, animals):
    with skoscope.Workspace(tmp_path / "workspace") as workspace:
        workspace.load(animals)
        yield workspace


@pytest.fixture
def exported(tmp_path):
    def exported(workspace, revision=None):
        workspace.export(tmp_path / "out.nt", revision=revision)
        return sorted((tmp_path / "out.nt").read_text().splitlines())

    return exported
