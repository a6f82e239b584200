"""Skosmos's REST API, for the form widgets and clients that were written for it."""

from fastapi import APIRouter

from skoscope.web.protocols.skosmos import concepts, data, search, vocabularies

router = APIRouter(prefix="/rest/v1")
for part in search, concepts, data, vocabularies:  # the last takes any name for a vocabulary's
    router.include_router(part.routes)
