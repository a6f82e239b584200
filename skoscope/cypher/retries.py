"""Doing a transaction's work again when Neo4j has rolled it back."""

import time
from collections.abc import Callable
from typing import TypeVar

from skoscope.errors import GraphError

Result = TypeVar("Result")

_PAUSES = (0.1, 0.5, 2.0)


class RolledBackError(GraphError):
    """A deadlock or a lost connection ended the transaction. Another attempt may succeed."""


def retried(work: Callable[[], Result]) -> Result:
    """`work` must include all that its transaction has done so far, and change nothing else."""
    for seconds in _PAUSES:
        try:
            return work()
        except RolledBackError:
            time.sleep(seconds)
    try:
        return work()
    except RolledBackError as error:
        raise GraphError(str(error)) from error
