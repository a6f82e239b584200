"""From values to colours."""

import math
from dataclasses import dataclass

import numpy as np

from skoscope.model.arrays import Indexes, Scores

# After ColorBrewer's RdBu and Purples, which hold up under the common kinds of colour blindness.
_DIVERGING = (
    "2166ac",
    "4393c3",
    "92c5de",
    "d1e5f0",
    "ffffff",
    "fddbc7",
    "f4a582",
    "d6604d",
    "b2182b",
)
_SEQUENTIAL = ("fcfbfd", "dadaeb", "9e9ac8", "6a51a3", "3f007d")
_GREYS = ("f7f7f7", "efefef", "e7e7e7", "dfdfdf")
_BY_SIDE = {  # one side alone gains its colour sooner, to stand out against the grey
    0: _DIVERGING,
    -1: ("2166ac", "327db8", "4f9bc7", "92c5de", "ffffff", *_GREYS),
    1: (*_GREYS[::-1], "ffffff", "f4a582", "d96a54", "c43c3c", "b2182b"),
}
_STEPS = 65
_NO_VALUE = (200, 200, 200)
_TAIL = 1
"""The percentage of values that may lie beyond an end, so that outliers do not bleach the rest."""


@dataclass(frozen=True, eq=False)
class Colouring:
    low: float
    high: float
    """The values at the ramp's two ends. Those beyond get the end's colour."""
    halfway: float
    fills: list[str]
    """The ramp from low to high, then one grey for a value that is not a number."""
    inks: list[str]
    """Black or white: whichever is more legible on each fill."""
    shades: Indexes
    """Each value's place in `fills`."""


def colour(values: Scores, diverging: bool, side: int = 0, logarithmic: bool = False) -> Colouring:
    """Blue through white at 0 to red if diverging, else one ramp from light to dark.

    The options are those of a `Scale`.
    """
    low, high = _ends(values[np.isfinite(values)], diverging)
    shares, halfway = np.clip((values - low) / (high - low), 0, 1), (low + high) / 2
    if logarithmic and not diverging:
        span = math.log1p(high - low)
        shares, halfway = np.log1p(shares * (high - low)) / span, low + math.expm1(span / 2)
    places = np.rint(shares * (_STEPS - 1))
    palette = np.vstack([_ramp(_BY_SIDE[side] if diverging else _SEQUENTIAL), _NO_VALUE])
    luminance = (palette / 255) ** 2.2 @ (0.2126, 0.7152, 0.0722)
    return Colouring(
        low,
        high,
        halfway,
        fills=[f"#{bytes(rgb).hex()}" for rgb in palette.tolist()],
        inks=np.where(luminance > 0.18, "#000000", "#ffffff").tolist(),
        shades=np.nan_to_num(places, nan=_STEPS).astype(np.uint8),
    )


def _ends(values: Scores, diverging: bool) -> tuple[float, float]:
    if not len(values):
        values = np.zeros(1)
    if diverging:
        sizes = np.abs(values)
        limit = _rounded_up(float(np.percentile(sizes, 100 - _TAIL) or sizes.max() or 1))
        return -limit, limit
    low, high = float(values.min()), float(values.max())
    return low, high if high > low else low + 1


def _rounded_up(value: float) -> float:
    """To one significant digit."""
    unit = 10.0 ** math.floor(math.log10(value))
    return math.ceil(value / unit) * unit


def _ramp(stops: tuple[str, ...]) -> Indexes:
    channels = np.array([list(bytes.fromhex(stop)) for stop in stops]).T
    places = np.linspace(0, len(stops) - 1, _STEPS)
    ramp = [np.interp(places, np.arange(len(stops)), channel) for channel in channels]
    return np.rint(np.column_stack(ramp)).astype(np.int64)
