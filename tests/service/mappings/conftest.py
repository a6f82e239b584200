import pytest

import skoscope
from tests.mapped_thesauri import load


@pytest.fixture
def workspace(tmp_path):
    with skoscope.Workspace(tmp_path / "workspace", author="ann") as opened:
        for name in "ours", "theirs":
            load(opened, tmp_path, name)
        yield opened
