"""Two aligned sides: their similarity, the terms that differ most, and the map of them."""

from dataclasses import replace
from functools import cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from skoscope.measures.comparison import Neighbourhoods, group_means, overlay_by
from skoscope.model.arrays import Indexes, Rows
from skoscope.model.comparison import Comparison, SideSummary, TermDeviation
from skoscope.model.concept_map import ConceptMap, Scale
from skoscope.service.compare.classifications.sides import Side
from skoscope.service.fit.findings import concept_map

NEIGHBOURS_NAMED = 50

_SCALE = Scale("Local deviation", "", False, "Same neighbours", "", "Other neighbours")


class Deviations:
    """`partners` has, for each term of the second side, its term in the first, or -1."""

    def __init__(self, first: Side, second: Side, partners: Indexes) -> None:
        self.first, self.second = first, second
        self.overlay = overlay_by(first.classification, second.classification, partners)
        self.numbered = [(first, np.arange(len(first.terms))), (second, self.overlay.numbers)]
        self.similarities = self.overlay.similarities
        self.chosen = np.ones(len(self.similarities), np.bool_)
        """The terms that count."""
        labels = pa.concat_arrays([first.labels, second.labels.cast(first.labels.type)])
        shown = np.arange(len(self.chosen))
        newer = (partners < 0) | bool(second.concepts)
        shown[self.overlay.numbers[newer]] = len(first.terms) + np.flatnonzero(newer)
        self._labels = labels.take(shown)

    def comparison(self, limit: int) -> Comparison:
        table, order = self._ranked()
        common = (self.overlay.first.present & self.overlay.second.present)[order]
        differing = self.similarities[order] < 1
        similarity = float(self.similarities[self.chosen].mean())

        @cache
        def deviation(rank: int) -> TermDeviation:
            row = table.slice(rank, 1).to_pylist()[0]
            gained, lost = self._changes(int(order[rank])) if differing[rank] else ([], [])
            return TermDeviation(**row, gained=gained, lost=lost)

        terms, regrouped, one_sided = (
            list(map(deviation, np.flatnonzero(among)[:limit].tolist()))
            for among in (np.ones_like(common), common & differing, ~common)
        )
        return Comparison(
            similarity,
            1 - similarity,
            _summary(self.first, self.overlay.first),
            _summary(self.second, self.overlay.second),
            compared=len(order),
            common=int(common.sum()),
            differing=int(differing.sum()),
            terms=terms,
            unknown=[],
            warnings=[*self.first.warnings, *self.second.warnings],
            regrouped=regrouped,
            one_sided=one_sided,
            table=table,
        )

    def map(self) -> tuple[ConceptMap, dict[str, int]] | None:
        """The second side's thesaurus, else the first's; and the node that shows each term."""
        for side, numbers in reversed(self.numbered):
            if revision := side.revision:
                hierarchy, singly = revision.hierarchy, np.arange(len(side.terms) + 1)
                held = Rows(singly, singly[:-1]) if side.concepts else side.classification.classes
                local = np.where(self.chosen, self.similarities, np.nan)[numbers]
                own = group_means(held.owners, local[held.values], len(hierarchy))
                below = hierarchy.subsumers
                branch = group_means(below.values, own[below.owners], len(hierarchy))
                own[hierarchy.concepts :] = branch[hierarchy.concepts :]
                drawn = concept_map(revision, 1 - own, _SCALE, None, {}, {}, side.language)
                figures = {"Local similarity": own, "Mean in this branch": branch}
                terms = self.overlay.terms.take(numbers[held.values]).to_pylist()
                nodes = dict(zip(terms, held.owners.tolist(), strict=True))
                return replace(drawn, figures=figures), nodes
        return None

    def _ranked(self) -> tuple[pa.Table, Indexes]:
        """Of equal deviations, the one that concerns more neighbours comes first."""
        one, other, shared = self.overlay.first, self.overlay.second, self.overlay.shared
        gained = other.sizes - shared - ~one.present
        lost = one.sizes - shared - ~other.present
        sides = pa.array(["both", "first", "second"]).take(~other.present + 2 * ~one.present)
        keys = pa.table({"a": self.similarities, "b": -gained - lost, "c": self._labels})
        order = pc.sort_indices(keys, [(key, "ascending") for key in keys.column_names]).to_numpy()
        order = order[self.chosen[order]]
        columns = {
            "term": self.overlay.terms,
            "label": self._labels,
            "similarity": self.similarities,
            "deviation": 1 - self.similarities,
            "side": sides,
            "gained_count": gained,
            "lost_count": lost,
        }
        return pa.table(columns).take(order), order

    def _changes(self, term: int) -> tuple[list[str], list[str]]:
        before, after = self.overlay.first.neighbours(term), self.overlay.second.neighbours(term)
        return self._named(after, before), self._named(before, after)

    def _named(self, terms: Indexes, without: Indexes) -> list[str]:
        labels = self._labels.take(np.setdiff1d(terms, without, assume_unique=True))
        return list(labels.take(pc.bottom_k_unstable(labels, NEIGHBOURS_NAMED)).to_pylist())


def _summary(side: Side, neighbourhoods: Neighbourhoods) -> SideSummary:
    classification = side.classification
    classes = int(np.count_nonzero(classification.classes.lengths))
    if not classification.network:
        classes += int((neighbourhoods.present & (neighbourhoods.memberships.lengths == 0)).sum())
    return SideSummary(side.name, side.kind, len(side.terms), classes, neighbourhoods.fineness)
