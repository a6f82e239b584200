"""The options that indexing a corpus and suggesting for a text share."""

from dataclasses import dataclass

from skoscope.errors import InputError
from skoscope.model.arguments import require_at_least
from skoscope.model.messages import with_options


@dataclass(frozen=True)
class IndexingOptions:
    model: str | None = None
    disambiguate: bool = True
    limit: int | None = None
    threshold: float = 0.0

    def __post_init__(self) -> None:
        require_at_least(1, "limit", self.limit)
        if not 0 <= self.threshold <= 1:
            raise InputError(f"The threshold is {self.threshold}. Choose one from 0 to 1.")
        if self.model is not None and not self.disambiguate:
            raise InputError(
                "A model chooses among homonyms by itself. "
                + with_options("Leave out {disambiguate=False}, or {model}.")
            )
