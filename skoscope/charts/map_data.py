"""A concept map as the JSON that `static/concept-map.js` reads."""

import base64
import os.path
from typing import Any

import numpy as np

from skoscope.charts.colours import colour
from skoscope.charts.layout import SHAPES, lay_out
from skoscope.model.arrays import Indexes, Scores
from skoscope.model.concept_map import ConceptMap, Scale
from skoscope.model.findings import Evidence
from skoscope.model.hierarchy import Hierarchy

_WORDS = 8
"""The most wordings that one concept shows."""
_PASSAGES = 6000
"""The most passages in all. They are the bulk of a large map."""


def map_data(concept_map: ConceptMap) -> dict[str, Any]:
    """Everything that a browser needs to draw the map. It grows with the edges, not the paths."""
    return {
        **layout_data(concept_map.hierarchy),
        **name_data(concept_map.uris, concept_map.labels, np.argsort(concept_map.order)),
        **value_data(concept_map.values, concept_map.scale, concept_map.figures),
        "evidence": _evidence(concept_map.evidence),
        "misleading": {
            int(node): (each.wording, each.reason) for node, each in concept_map.misleading.items()
        },
    }


def layout_data(hierarchy: Hierarchy) -> dict[str, Any]:
    layout = lay_out(hierarchy)
    sixteen_bits = np.rint(layout.boxes * 0xFFFF).astype("<u2")
    return {
        "root": hierarchy.root,
        "hyponyms": hierarchy.hyponyms.tolist(),
        "childCounts": layout.children.lengths.tolist(),
        "children": layout.children.values.tolist(),
        "shapes": SHAPES,
        "boxes": base64.b64encode(sixteen_bits.tobytes()).decode(),
    }


def name_data(uris: list[str], labels: list[str], ranks: Indexes) -> dict[str, Any]:
    """`ranks` has each concept's place in lists. A virtual root has none, and "" for its URI."""
    namespace = os.path.commonprefix([*filter(None, uris)])  # noqa: RUF071 (by character)
    return {
        "labels": labels,
        "ranks": ranks.tolist(),
        "namespace": namespace,
        "names": [uri[len(namespace) :] if uri else None for uri in uris],
    }


def value_data(values: Scores, scale: Scale, figures: dict[str, Scores]) -> dict[str, Any]:
    colouring = colour(values, scale.diverging, scale.side, scale.logarithmic)
    stops = {"from": colouring.low, "halfway": colouring.halfway, "to": colouring.high}
    return {
        "scale": {**vars(scale), **stops},
        "fills": colouring.fills,
        "inks": colouring.inks,
        "shades": colouring.shades.tolist(),
        "values": _numbers(values),
        "figures": [[caption, _numbers(row)] for caption, row in figures.items()],
    }


def _numbers(values: Scores) -> list[float | None]:
    """As short as JSON allows: whole where all are, and null where one is not finite."""
    finite = np.isfinite(values)
    rounded = np.where(finite, values, 0).astype(np.float64).round(3)
    whole = rounded.astype(np.int64)
    numbers: list[float | None] = (whole if (whole == rounded).all() else rounded).tolist()
    for node in np.flatnonzero(~finite):
        numbers[node] = None
    return numbers


def _evidence(evidence: dict[int, Evidence]) -> dict[int, Any]:
    """Words for every concept, and passages for the most often matched while there is room."""
    by_use = sorted(evidence, key=lambda node: -sum(words.count for words in evidence[node].words))
    each = max(1, _PASSAGES // max(1, len(evidence)))
    return {
        int(node): (
            [(words.text, int(words.count)) for words in evidence[node].words[:_WORDS]],
            [
                (passage.document_id, passage.before, passage.match, passage.after)
                for passage in evidence[node].passages[: each if rank < _PASSAGES else 0]
            ],
        )
        for rank, node in enumerate(by_use)
    }
