"""A concept map as a still picture: SVG, and PNG drawn from that."""

import re
import textwrap
from dataclasses import dataclass
from unicodedata import east_asian_width

from skoscope.charts.colours import colour
from skoscope.charts.page import render
from skoscope.charts.tiles import HEADER, Tile, visible_tiles
from skoscope.model.concept_map import ConceptMap

WIDTH, HEIGHT = 1600, 1000
_MARGIN, _TOP, _LINE, _INSET, _FEWEST_LETTERS = 16, 82, 13, 4, 5
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


@dataclass(frozen=True)
class _Box:
    tile: Tile
    fill: str
    ink: str
    tip: str
    lines: list[str]


def map_svg(concept_map: ConceptMap, title: str, top: int) -> str:
    """The treemap of the branch of the node `top`, under its title and legend."""
    scale = concept_map.scale
    colouring = colour(concept_map.values, scale.diverging, scale.side, scale.logarithmic)

    def amount(value: float) -> str:
        return f"{value:{',.0f' if abs(value) >= 100 else '.3g'}} {scale.unit}".strip()

    def box(tile: Tile) -> _Box:
        shade, label = colouring.shades[tile.node], concept_map.labels[tile.node]
        tip = f"{label}: {amount(concept_map.values[tile.node])}"
        return _Box(tile, colouring.fills[shade], colouring.inks[shade], tip, _lines(label, tile))

    whole = Tile(top, _MARGIN, _TOP, WIDTH - 2 * _MARGIN, HEIGHT - _TOP - _MARGIN)
    low, high = colouring.low, colouring.high
    stops = (scale.low, low), (scale.middle, colouring.halfway), (scale.high, high)
    svg = render(
        "map.svg",
        title=title,
        width=WIDTH,
        height=HEIGHT,
        margin=_MARGIN,
        line_height=_LINE,
        ramp=colouring.fills[:-1],
        legend=[f"{words} ({amount(at)})" if words else amount(at) for words, at in stops],
        boxes=map(box, visible_tiles(concept_map.hierarchy, whole)),
    )
    return _NOT_XML.sub(" ", svg)


def png_of(svg: str) -> bytes:
    """At twice the size, lettered in the system's fonts."""
    import resvg_py

    return bytes(resvg_py.svg_to_bytes(svg_string=svg, zoom=2))


def _lines(label: str, tile: Tile) -> list[str]:
    """As much of the label as fits. The viewer picks the font, so its width is an estimate."""
    label = label[:200]
    ems = [1 if east_asian_width(c) == "W" else 0.72 if c.isupper() else 0.52 for c in label]
    letter = (12 if tile.level < 2 else 11) * sum(ems) / len(ems) if ems else 1
    letters = int((tile.width - 2 * _INSET) / letter)
    room = int(((HEADER if tile.open else tile.height) - _INSET) / _LINE)
    if not room > 0 or letters < min(_FEWEST_LETTERS, len(label)) or letters < 1:
        return []
    lines = textwrap.wrap(label, letters, break_long_words=False)
    for number, line in enumerate(lines):
        if len(line) > letters or number + 1 == room < len(lines):
            return [*lines[:number], " ".join(lines[number:])[: letters - 1].rstrip() + "…"]
    return lines
