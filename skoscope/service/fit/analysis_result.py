"""One analysis of a thesaurus, as a ranked list, a table or a treemap."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Literal

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from skoscope.errors import InputError
from skoscope.measures.ranking import highest, highest_branches
from skoscope.measures.usage import UNDERUSED, Usage
from skoscope.model.arrays import Indexes, Scores
from skoscope.model.concept_map import ConceptMap, Scale
from skoscope.model.findings import Evidence, Finding, Misleading
from skoscope.model.messages import with_options
from skoscope.model.results import Result
from skoscope.service.fit.findings import branch_findings, concept_findings, concept_map
from skoscope.service.fit.misleading import overused_concepts
from skoscope.service.fit.samples import assignable_nodes
from skoscope.service.output_files import require_writable, write_tables, writing
from skoscope.service.state.revision import Revision
from skoscope.service.state.session import Location

EXTENSIONS = (".html", ".svg", ".png", ".csv", ".parquet")
Among = Literal["concepts", "branches"] | None
_DEPARTURES = pa.schema(
    {
        "uri": pa.string(),
        "label": pa.string(),
        "value": pa.float64(),
        "observed": pa.int64(),
        "expected": pa.float64(),
        "misleading_word": pa.string(),
    }
)


@dataclass(frozen=True, eq=False)
class Analysis(Result, table="table"):
    """A value for each concept. In a notebook it shows as its treemap."""

    title: str
    revision: Revision = field(repr=False)
    values: Scores = field(repr=False)
    """For each node of the revision's hierarchy."""
    scale: Scale = field(repr=False)
    language: str | None = field(repr=False)
    usage: Usage | None = field(default=None, repr=False)
    sign: int = field(default=0, repr=False)
    evidence: Callable[[Indexes], dict[int, Evidence]] = field(default=lambda _: {}, repr=False)
    occurrences: bool = field(default=False, repr=False)
    warnings: tuple[str, ...] = ()
    misleading: Callable[[], dict[int, Misleading]] = field(default=dict, repr=False)

    def ranked(
        self, limit: int = 20, *, among: Among = None, lowest: bool = False
    ) -> list[Finding]:
        """The highest values, or the most overused or underused.

        `among` keeps to the assignable "concepts", or to "branches" of which none holds another.
        """
        if limit < 1 or among not in (None, "concepts", "branches"):
            raise InputError('The limit must be 1 or more, and among "concepts" or "branches".')
        if self.usage and self.sign:
            if lowest:
                raise InputError("This list has one order. Choose overused or underused instead.")
            return self._departures(self.usage, limit, among)
        hierarchy, scores = self.revision.hierarchy, -self.values if lowest else self.values
        real = np.arange(len(hierarchy)) < hierarchy.concepts
        if among == "branches":
            nodes = highest_branches(hierarchy, scores, real, limit)
        else:
            nodes = highest(scores, assignable_nodes(self.revision) if among else real, limit)
        return [
            Finding(**vars(self.revision.concept(node, self.language)), value=value)
            for node, value in zip(nodes.tolist(), self.values[nodes].tolist(), strict=True)
        ]

    def table(self) -> pa.Table:
        """Every concept with its value, and with its frequencies if annotations were analysed."""
        numbers = {"value": self.values}
        if usage := self.usage:
            numbers["frequency"] = usage.own.astype(np.int64)
            numbers["branch_frequency"] = usage.observed.astype(np.int64)
            numbers["branch_expected"] = usage.expected
        uris, labels = self.revision.thesaurus.uris, self.revision.captions(self.language)
        return pa.table(
            {"uri": uris, "label": labels} | {name: c[: len(uris)] for name, c in numbers.items()}
        )

    def ranked_table(self, *, among: Among = None, lowest: bool = False) -> pa.Table:
        """The whole of the list that `ranked` begins."""
        brief = replace(self, evidence=lambda _: {})
        found = brief.ranked(len(self.values), among=among, lowest=lowest)
        if not self.sign:
            uris = pa.array([each.uri for each in found], pa.string())
            return self.table().take(pc.index_in(uris, self.revision.thesaurus.uris))
        rows = [
            vars(each) | {"misleading_word": each.misleading and each.misleading.wording}
            for each in found
        ]
        return pa.Table.from_pylist(rows, _DEPARTURES)

    def save(
        self, file: Location, *, top: str | None = None, among: Among = None, lowest: bool = False
    ) -> None:
        """Write the treemap (.html, .svg, .png) or the whole ranked list (.csv, .parquet).

        A picture shows the branch of the concept `top`, or else the whole thesaurus.
        """
        extension = require_writable(file, *EXTENSIONS)
        if extension in (".csv", ".parquet"):
            write_tables([self.ranked_table(among=among, lowest=lowest)], file)
            return
        with writing(file) as path:
            if extension == ".html":
                from skoscope.charts.report import map_page

                evidence = self.evidence(np.arange(self.revision.hierarchy.concepts))
                drawn = self._map(evidence, self.misleading())
                path.write_text(map_page(drawn, self.title), encoding="utf-8")
            else:
                from skoscope.charts.picture import png_of

                svg = self._repr_svg_(top)
                path.write_bytes(png_of(svg) if extension == ".png" else svg.encode())

    def _repr_svg_(self, top: str | None = None) -> str:
        from skoscope.charts.picture import map_svg

        node = self.revision.hierarchy.root if top is None else self.revision.names.find(top)
        return map_svg(self._map({}, {}), self.title, node)

    def _map(self, evidence: dict[int, Evidence], misleading: dict[int, Misleading]) -> ConceptMap:
        drawn = self.revision, self.values, self.scale, self.usage
        return concept_map(*drawn, evidence, misleading, self.language, self.occurrences)

    def _departures(self, usage: Usage, limit: int, among: Among) -> list[Finding]:
        tied = self.sign == UNDERUSED and usage.reference is None
        if tied and among == "concepts":
            raise InputError(
                "Single unused concepts cannot be ranked, as all would score the same. "
                + with_options("List branches, or name another set with {reference}.")
            )
        if tied or among == "branches":
            nodes = usage.branches(self.sign, limit)
            return branch_findings(self.revision, usage, nodes, self.language)
        misleading = {} if self.sign == UNDERUSED else self.misleading()
        if usage.reference is None:
            nodes = overused_concepts(usage, misleading, limit)
        else:
            nodes = usage.concepts(self.sign, limit)
        evidence = self.evidence(nodes)
        return concept_findings(self.revision, usage, nodes, evidence, misleading, self.language)
