"""These use cases as methods of the workspace."""

from skoscope.service.querying.runner import runner_of
from skoscope.service.session import Session


class Queries(Session):
    def close(self) -> None:
        runner_of(self).close()
        super().close()
