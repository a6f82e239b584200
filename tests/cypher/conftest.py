import pytest

from tests.cypher.zoo import lasting_zoo


@pytest.fixture(scope="package")
def zoo(engine, tmp_path_factory):
    """For tests that change nothing."""
    with lasting_zoo(tmp_path_factory.mktemp("zoo"), engine) as workspace:
        yield workspace
