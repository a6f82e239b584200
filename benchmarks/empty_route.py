"""What the service is measured against: FastAPI with one route that does nothing."""

from fastapi import FastAPI

app = FastAPI(
    telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False}
)


@app.get("/")
async def empty():
    return {}
