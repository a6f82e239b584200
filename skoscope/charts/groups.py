"""A map of groups of documents: a disc for each, drawn towards those that it is most like."""

import textwrap
from dataclasses import dataclass

import numpy as np

from skoscope.charts.colours import colour
from skoscope.charts.page import render, render_page
from skoscope.model.arrays import Scores
from skoscope.model.groups import Group, Grouping, GroupPair

_WIDTH, _HEIGHT = 1200, 760
_NEIGHBOURS = 2
_STEPS, _STEPS_APART = 400, 200
_GAP = 0.3
"""Between discs, as a share of the mean radius."""
_SMALLEST = 0.15
"""The least radius, as a share of the greatest."""
_LARGEST_TYPE, _SMALLEST_TYPE = 16, 7


@dataclass(frozen=True)
class Disc:
    group: Group
    x: float
    y: float
    radius: float
    fill: str
    ink: str
    type_size: int
    lines: list[str]
    neighbours: list[tuple[int, GroupPair]]
    """The most similar groups, by their numbers."""


def groups_report(grouping: Grouping) -> str:
    """One HTML page that loads nothing."""
    return render_page(
        "groups.html",
        module="groups.js",
        sheets=["page.css", "report.css", "groups.css"],
        grouping=grouping,
        discs=discs(grouping),
        width=_WIDTH,
        height=_HEIGHT,
    )


def groups_plot(grouping: Grouping) -> str:
    """The map of that page, as one SVG picture."""
    return render("groups.svg", discs=discs(grouping), width=_WIDTH, height=_HEIGHT)


def discs(grouping: Grouping) -> list[Disc]:
    groups = grouping.groups
    neighbours: list[list[tuple[int, GroupPair]]] = [[] for _ in groups]
    pull = np.zeros((len(groups), len(groups)))
    for pair in grouping.pairs:
        for own, other in (pair.first, pair.second), (pair.second, pair.first):
            if pair.similarity > 0 and len(neighbours[own - 1]) < _NEIGHBOURS:
                neighbours[own - 1].append((other, pair))
                pull[own - 1, other - 1] = pull[other - 1, own - 1] = pair.similarity
    radii = np.sqrt([group.documents for group in groups])
    radii = np.maximum(radii / radii.max(), _SMALLEST)
    places, radii = _fitted(_placed(pull / (pull.max() or 1), radii), radii)
    colours = colour(np.array([0, 1, *(group.cohesion for group in groups)]), diverging=False)
    return [
        Disc(
            group,
            x,
            y,
            radius,
            colours.fills[shade],
            colours.inks[shade],
            *_label(group, radius),
            near,
        )
        for group, (x, y), radius, shade, near in zip(
            groups, places.tolist(), radii.tolist(), colours.shades[2:], neighbours, strict=True
        )
    ]


def _placed(pull: Scores, radii: Scores) -> Scores:
    """Links pull discs together, and discs that touch push apart. They swell as they settle."""
    places = np.random.default_rng(0).normal(size=(len(radii), 2)) * np.sqrt(len(radii))
    room = np.add.outer(radii, radii) + _GAP * radii.mean()
    np.fill_diagonal(room, 0)
    pull = pull / np.maximum(pull.sum(axis=1, keepdims=True), 1)
    for step in range(_STEPS + _STEPS_APART):
        heat = max(1 - step / _STEPS, 0)
        apart = places[:, None] - places
        distance = np.maximum(np.hypot(apart[..., 0], apart[..., 1]), 1e-9)
        push = np.maximum(room * (1 - heat**2) / distance - 1, 0) / 2
        spread = 0.05 * heat * room / (distance**2 + room.mean())
        places += np.einsum("ij,ijk->ik", push + spread - 0.4 * heat * pull, apart)
        places -= heat * places * (0.035, 0.06)
    return np.asarray(places)


def _fitted(places: Scores, radii: Scores) -> tuple[Scores, Scores]:
    low, high = (places - radii[:, None]).min(axis=0), (places + radii[:, None]).max(axis=0)
    frame = np.array([_WIDTH, _HEIGHT])
    scale = 0.97 * (frame / (high - low)).min()
    return (places - (low + high) / 2) * scale + frame / 2, radii * scale


def _label(group: Group, radius: float) -> tuple[int, list[str]]:
    """The name in the largest type that fits, or else the number."""
    parts = group.name.split(" · ")
    for kept in range(len(parts), 0, -1):
        for size in range(_LARGEST_TYPE, _SMALLEST_TYPE + kept - 1, -1):
            width = max(int(3 * radius / size), 1)
            lines = [
                line
                for part in ";\n".join(parts[:kept]).split("\n")
                for line in textwrap.wrap(part, width, break_long_words=False)
            ]
            if lines and max(map(len, lines)) <= width and len(lines) * size <= radius:
                return size, lines
    return int(min(_LARGEST_TYPE, radius)), [str(group.number)]
