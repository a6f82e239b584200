import pytest

from tests.support import ANIMALS, turtle_of, workspace_of


@pytest.fixture
def workspace():
    turtle = turtle_of(ANIMALS) + ':dog skos:notation "1.2" . :cat skos:altLabel "Cat, House"@en .'
    with workspace_of(turtle + ":hound owl:deprecated true ; dct:isReplacedBy :dog .") as workspace:
        yield workspace


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write
