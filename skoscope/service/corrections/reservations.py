"""Which document each cataloguer has open, so that the queue gives the others another one.

They are kept in memory and forbid nothing: the versions keep anyone from overwriting a correction.
"""

from time import monotonic

from skoscope.service.state.cache import derived
from skoscope.service.state.session import Session

_SECONDS = 15 * 60


def reserve(session: Session, corpus: str, author: str, document: str) -> None:
    _opened(session, corpus)[author] = document, monotonic()


def reserved_by_others(session: Session, corpus: str, author: str) -> list[str]:
    opened, oldest = _opened(session, corpus).copy(), monotonic() - _SECONDS
    return [id for name, (id, time) in opened.items() if name != author and time > oldest]


@derived
def _opened(session: Session, corpus: str) -> dict[str, tuple[str, float]]:
    return {}
