"""The workbench's files."""

from pathlib import Path

from fastapi import FastAPI
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles

_STATIC = Path(__file__).parent / "static"


def add_to(app: FastAPI) -> None:
    @app.get("/", include_in_schema=False)
    async def workbench() -> FileResponse:
        return FileResponse(_STATIC / "index.html")

    app.mount("/static/charts", StaticFiles(packages=[("skoscope.charts", "static")]))
    app.mount("/static", StaticFiles(directory=_STATIC))
