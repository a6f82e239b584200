"""Results beside their targets, as a Markdown table."""

from collections.abc import Sequence
from dataclasses import dataclass

from benchmarks.harness.process import Run

_HEADINGS = ("Job", "Skoscope", "Peer", "The peer's", "Ratio", "Target", "Result")
_RULE = ("---", "---:", "---", "---:", "---:", "---", "---")
_RESULTS = {True: "met", False: "**missed**", None: ""}

Figure = Run | float
"""A whole process, judged by its wall time, or a plain number in the row's unit."""


@dataclass(frozen=True)
class Row:
    job: str
    ours: Figure
    peer: str = ""
    theirs: Figure | None = None
    times: float | None = None
    """The target as a ratio: at least this many times as good as the peer."""
    limit: float | None = None
    """The target as a figure that ours must be no worse than."""
    unit: str = "s"
    more_is_better: bool = False

    @property
    def ratio(self) -> float | None:
        """Above 1 where Skoscope is the better."""
        if self.theirs is None:
            return None
        ours, theirs = _value(self.ours), _value(self.theirs)
        return ours / theirs if self.more_is_better else theirs / ours

    @property
    def met(self) -> bool | None:
        verdicts = []
        if self.times is not None:
            verdicts.append(self.ratio >= self.times)
        if self.limit is not None:
            ours = _value(self.ours)
            verdicts.append(ours >= self.limit if self.more_is_better else ours <= self.limit)
        return all(verdicts) if verdicts else None

    def cells(self) -> tuple[str, ...]:
        targets = []
        if self.times is not None:
            targets.append(f"≥ {self.times:g}×")
        if self.limit is not None:
            targets.append(f"{'≥' if self.more_is_better else '≤'} {self.limit:,g} {self.unit}")
        ratio = "" if self.ratio is None else f"{_number(self.ratio)}×"
        ours, theirs = self._text(self.ours), self._text(self.theirs)
        return self.job, ours, self.peer, theirs, ratio, ", ".join(targets), _RESULTS[self.met]

    def _text(self, figure: Figure | None) -> str:
        if isinstance(figure, Run):
            return f"{_number(figure.seconds)} s ({_number(figure.cpu_seconds)} CPU)"
        return "" if figure is None else f"{_number(figure)} {self.unit}".strip()


@dataclass(frozen=True)
class Skipped:
    """A job that this machine cannot run."""

    job: str
    reason: str
    met = None

    def cells(self) -> tuple[str, ...]:
        return self.job, "", "", "", "", "", f"skipped: {self.reason.splitlines()[0]}"


@dataclass(frozen=True)
class Figures:
    """A row without peer or target, for a table with headings of its own."""

    by_heading: dict[str, str]
    met = None

    def cells(self) -> tuple[str, ...]:
        return tuple(self.by_heading.values())


def duration(seconds: float) -> str:
    if seconds >= 0.995:
        return f"{seconds:.{int(seconds < 9.95)}f} s"
    return f"{float(f'{seconds * 1e3:.2g}'):g} ms"


def markdown(rows: Sequence[Row | Skipped | Figures]) -> str:
    headings, rule = _HEADINGS, _RULE
    if rows and isinstance(rows[0], Figures):
        headings = tuple(rows[0].by_heading)
        rule = ("---", *["---:"] * (len(headings) - 1))
    lines = (headings, rule, *(row.cells() for row in rows))
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def _value(figure: Figure) -> float:
    return figure.seconds if isinstance(figure, Run) else figure


def _number(value: float) -> str:
    return f"{value:,.0f}" if value >= 99.95 else f"{value:#.3g}"
