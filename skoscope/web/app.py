"""The service, put together."""

from importlib import import_module
from importlib.metadata import version
from pkgutil import iter_modules

from fastapi import FastAPI
from starlette.types import ASGIApp

from skoscope.service.views import Served
from skoscope.web import api, pages, protocols
from skoscope.web.admission.guard import Guard
from skoscope.web.answers.documentation import complete_document
from skoscope.web.answers.problems import explain_errors
from skoscope.web.operating.observer import Observer
from skoscope.web.operating.operations import Operations
from skoscope.web.protocols.linked_data import under_a_base
from skoscope.web.settings import MAX_BODY, Settings


def create_app(workspace: Served, settings: Settings, run_token: str | None = None) -> ASGIApp:
    operations = Operations(workspace)
    app = FastAPI(
        title="Skoscope",
        version=version("skoscope"),
        openapi_url="/api/v1/openapi.json",
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        lifespan=operations.running,
        max_body_size=MAX_BODY,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    app.state.workspace, app.state.settings = workspace, settings
    app.state.uploads, app.state.jobs = operations.uploads, operations.jobs
    explain_errors(app, str(workspace.path))
    for area in iter_modules(api.__path__, f"{api.__name__}."):
        app.include_router(import_module(area.name).router, prefix="/api/v1")
    for adapter in iter_modules(protocols.__path__, f"{protocols.__name__}."):
        app.include_router(import_module(adapter.name).router, include_in_schema=False)
    app.include_router(operations.routes())
    complete_document(app)
    pages.add_to(app)
    app.router.default = under_a_base
    return Observer(Guard(app, workspace, settings, run_token), operations.metrics)
