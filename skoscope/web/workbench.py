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

    @app.get("/static/icon.svg", include_in_schema=False)
    async def icon() -> FileResponse:
        """Kept by the browser, which would otherwise ask again at each change of address."""
        return FileResponse(_STATIC / "icon.svg", headers={"Cache-Control": "max-age=86400"})

    app.mount("/static/charts", StaticFiles(packages=[("skoscope.charts", "static")]))
    app.mount("/static", StaticFiles(directory=_STATIC))
