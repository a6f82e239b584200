"""The service, put together."""

from importlib import import_module
from importlib.metadata import version
from pkgutil import iter_modules

from fastapi import FastAPI
from starlette.types import ASGIApp

from skoscope.service.views import Served
from skoscope.web import api, pages
from skoscope.web.guard import Guard
from skoscope.web.jobs.queue import Jobs
from skoscope.web.problems import explain_errors
from skoscope.web.settings import MAX_BODY, Settings
from skoscope.web.uploads import Uploads


def create_app(workspace: Served, settings: Settings) -> ASGIApp:
    app = FastAPI(
        title="Skoscope",
        version=version("skoscope"),
        openapi_url="/api/v1/openapi.json",
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        max_body_size=MAX_BODY,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    app.state.workspace, app.state.settings = workspace, settings
    app.state.uploads = Uploads(workspace.path / "uploads")
    app.state.jobs = Jobs(workspace, app.state.uploads)
    explain_errors(app, str(workspace.path))
    for area in iter_modules(api.__path__, f"{api.__name__}."):
        app.include_router(import_module(area.name).router, prefix="/api/v1")
    pages.add_to(app)
    return Guard(app, workspace, settings)
