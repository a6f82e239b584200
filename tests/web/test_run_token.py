"""A workspace without tokens is open only to whoever started the service."""

import stat
from urllib.parse import urlsplit

import pytest

from skoscope.errors import InputError
from skoscope.service.views import Served
from skoscope.storage.run_token import token_file
from skoscope.web.server import serve
from skoscope.web.settings import Settings
from tests.service_process import bearer, serving
from tests.web.running import small_workspace


def test_only_the_token_of_this_run_signs_in(tmp_path):
    with small_workspace(tmp_path) as workspace:
        with serving(workspace.path) as first:
            stranger = first.anonymous()
            assert stranger.api.get("/thesauri").status_code == 401
            assert stranger.api.delete("/thesauri/t?confirm=true").status_code == 401
            me = first.api.get("/me").json()
            assert (me["name"], me["role"]) == (workspace.author, "editor")

            file = workspace.path / f"token-{urlsplit(first.url).port}"
            assert stat.S_IMODE(file.stat().st_mode) == 0o600
            printed = [first.process.stdout.readline().strip() for _ in range(5)]
            assert first.link in printed
            assert printed[-1].endswith(str(file))
            assert first.token not in first.log.read_text()
        assert not file.exists()

        with serving(workspace.path) as second:
            for wrong in first.token.encode(), "ö".encode():
                headers = {"Authorization": b"Bearer " + wrong}
                assert second.api.get("/me", headers=headers).status_code == 401
            token = workspace.add_token("desk")
            assert second.api.get("/me").json()["role"] == "editor"
            assert second.api.get("/me", headers=bearer(token)).json()["role"] == "reader"

        with serving(workspace.path) as third:
            assert third.token is None


@pytest.mark.parametrize("settings", [Settings(host="0.0.0.0"), Settings(url="https://a.example")])
def test_without_a_lasting_token_it_does_not_start_for_others(settings):
    with Served() as workspace, pytest.raises(InputError, match="token add"):
        serve(workspace, settings, lambda *_: pytest.fail("It listens."))


def test_a_link_left_in_the_file_s_place_is_not_followed(tmp_path):
    (other := tmp_path / "other").write_text("mine")
    (tmp_path / "token-1").symlink_to(other)
    with token_file(tmp_path, 1, "secret") as file:
        assert (file.read_text(), other.read_text()) == ("secret", "mine")
