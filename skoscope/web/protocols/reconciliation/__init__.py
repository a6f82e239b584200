"""The Reconciliation Service API 0.2, by which OpenRefine links a column to concepts."""

from fastapi import APIRouter

from skoscope.web.protocols.reconciliation.routes import routes

router = APIRouter()
router.include_router(routes, prefix="/reconcile/{thesaurus}")
router.include_router(routes, prefix="/reconcile/{thesaurus}/{language}")
