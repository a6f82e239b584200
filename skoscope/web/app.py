"""The service, put together."""

from importlib import import_module
from importlib.metadata import version
from pkgutil import iter_modules

from fastapi import FastAPI
from starlette.types import ASGIApp

from skoscope.service.views import Served
from skoscope.web import api, workbench
from skoscope.web.lifespan import Lifespan
from skoscope.web.monitoring.health import HealthChecks
from skoscope.web.monitoring.request_log import Observer
from skoscope.web.protocols import annif, reconciliation, skosmos, sparql
from skoscope.web.protocols.linked_data import routes as linked_data
from skoscope.web.responses.errors import explain_errors
from skoscope.web.responses.openapi import complete_document
from skoscope.web.security.guard import Guard
from skoscope.web.settings import MAX_BODY, Settings


def create_app(workspace: Served, settings: Settings, run_token: str | None = None) -> ASGIApp:
    lifespan = Lifespan(workspace)
    app = FastAPI(
        title="Skoscope",
        version=version("skoscope"),
        openapi_url="/api/v1/openapi.json",
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        lifespan=lifespan.running,
        max_body_size=MAX_BODY,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    app.state.workspace, app.state.settings = workspace, settings
    app.state.uploads, app.state.jobs = lifespan.uploads, lifespan.jobs
    explain_errors(app, str(workspace.path))
    for area in iter_modules(api.__path__, f"{api.__name__}."):
        app.include_router(import_module(area.name).router, prefix="/api/v1")
    for protocol in annif, linked_data, reconciliation, skosmos, sparql:
        app.include_router(protocol.router, include_in_schema=False)
    health = HealthChecks(workspace, lifespan.warmer, lifespan.graph, lifespan.metrics)
    app.include_router(health.routes())
    complete_document(app)
    workbench.add_to(app)
    app.router.default = linked_data.under_a_base
    return Observer(Guard(app, workspace, settings, run_token), lifespan.metrics)
