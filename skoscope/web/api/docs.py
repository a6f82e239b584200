"""The interactive docs: Swagger UI, from files that are installed with Skoscope."""

from importlib.resources import files

from fastapi import HTTPException, Response

from skoscope.web.responses.router import Router, Tagged

router = Router(include_in_schema=False)

_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Skoscope's HTTP API</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="docs/swagger-ui.css">
<div id="docs"></div>
<script src="docs/swagger-ui-bundle.js"></script>
<script src="docs/start.js"></script>
</html>
"""
_START = """SwaggerUIBundle({
  url: "openapi.json",
  dom_id: "#docs",
  deepLinking: true,
  validatorUrl: null,
  defaultModelsExpandDepth: 0,
});
"""
_INSTALLED = {"swagger-ui.css": "text/css", "swagger-ui-bundle.js": "text/javascript"}


@router.get("/docs")
async def page() -> Response:
    return Tagged(_PAGE, media_type="text/html")


@router.get("/docs/{name}")
def part(name: str) -> Response:
    if name == "start.js":
        return Tagged(_START, media_type="text/javascript")
    if name not in _INSTALLED:
        raise HTTPException(404, "The docs have no such file.")
    content = (files("fastapi_swagger.resources") / name).read_bytes()
    return Tagged(content, media_type=_INSTALLED[name])
