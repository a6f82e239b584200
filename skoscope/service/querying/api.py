"""These use cases as methods of the workspace."""

from skoscope.service.session import Session


class Queries(Session):
    pass
