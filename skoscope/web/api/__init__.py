"""The routes under /api/v1, one module for each area of the service layer."""
