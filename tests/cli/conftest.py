import pytest

from tests.cli.holdings import PAIRS, fill, write_inputs


@pytest.fixture(scope="session")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("inputs")
    write_inputs(folder)
    return folder


@pytest.fixture(scope="session")
def crowded(files, tmp_path_factory):
    """A workspace with everything. A test that changes it takes a copy."""
    return fill(tmp_path_factory.mktemp("crowded"), files, PAIRS)


@pytest.fixture(scope="session")
def alone(files, tmp_path_factory):
    """For each pair, a workspace that holds nothing else."""
    return {pair: fill(tmp_path_factory.mktemp(pair.corpus), files, [pair]) for pair in PAIRS}
