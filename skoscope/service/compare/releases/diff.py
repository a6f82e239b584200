"""What changed between two releases, and which documents it affects."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pyarrow.compute as pc

from skoscope.loaders.mappings import read_mappings
from skoscope.model.arguments import require_at_least
from skoscope.model.difference import Difference
from skoscope.model.mappings import equivalent_pairs
from skoscope.model.messages import with_options
from skoscope.model.release_changes import ReleaseSummary
from skoscope.model.splicing import GONE
from skoscope.service.compare.classifications.deviations import Deviations
from skoscope.service.compare.classifications.sides import Side
from skoscope.service.compare.classifications.term_alignment import by_identity, by_mappings
from skoscope.service.compare.releases.affected_documents import (
    AffectedDocuments,
    consequences,
    sets_named,
)
from skoscope.service.compare.releases.change_lists import all_changes
from skoscope.service.compare.releases.narrowing import narrowed_concepts
from skoscope.service.compare.releases.replacements import dropped_concepts
from skoscope.service.output_files import require_writable, writing
from skoscope.service.state.revision import Revision
from skoscope.service.state.session import Location, Session
from skoscope.service.thesauri.file_or_name import revision_named
from skoscope.service.thesauri.releases.release_pair import Releases

_REGROUPED = (pc.field("side") == "both") & (pc.field("deviation") > 0)


def diff(
    session: Session,
    first: Location,
    second: Location,
    *,
    corpus: Location | None = None,
    mappings: Location | None = None,
    report: Location | None = None,
    language: str | None = None,
    limit: int = 10,
) -> Difference:
    """What changed from `first` to `second`: concepts, labels, notes, links, notations, groups.

    Each is a file, `NAME`, `NAME@REVISION` or `@REVISION`. `corpus` is a corpus, a set
    `CORPUS/SET` or a file of documents, whose subjects are of the first release. `mappings` is a
    file that says which URI became which. `limit` is the number of local deviations to list.
    """
    require_at_least(1, "limit", limit)
    if report is not None:
        require_writable(report, ".html", ".htm")
    sets = None if corpus is None else sets_named(session, corpus)
    pairs = None if mappings is None else equivalent_pairs(read_mappings(Path(mappings)).mappings)
    warnings: list[str] = []
    before, after = (revision_named(session, side, warnings.append) for side in (first, second))

    session.progress("Comparing", 0, None)
    language = language or next(iter(after.thesaurus.languages), None)
    one, other = (Side.of_revision(r.name, r, language=language) for r in (before, after))
    earlier = by_identity(one, other) if pairs is None else by_mappings(one, other, pairs)
    releases, deviations = (
        Releases(before, after, earlier, language),
        Deviations(one, other, earlier),
    )
    comparison, dropped = deviations.comparison(limit), dropped_concepts(releases)
    changes, found = all_changes(session, releases, dropped), AffectedDocuments()
    if sets is not None:
        found = consequences(session, sets, releases, dropped, narrowed_concepts(releases, changes))
    names = _name(session, first, before), _name(session, second, after)
    result = Difference(
        first=ReleaseSummary(names[0], len(before.thesaurus)),
        second=ReleaseSummary(names[1], len(after.thesaurus)),
        similarity=comparison.similarity,
        distance=comparison.distance,
        **vars(changes),
        deviations=comparison.regrouped,
        deviating=len(comparison.table.filter(_REGROUPED)),
        impact=found.impact,
        affected=found.affected,
        to_review=found.to_review,
        warnings=[*dict.fromkeys(warnings), *found.warnings, *_hints(releases)],
    )
    if report is not None and (drawn := deviations.map()):
        from skoscope.charts.difference import difference_report

        with writing(report) as path:
            path.write_text(difference_report(result, *drawn), encoding="utf-8")
    return result


def _name(session: Session, argument: Location, revision: Revision) -> str:
    if session.record.numbered(revision.name, revision.entry.number) == revision.entry:
        return f"{revision.name}@{revision.entry.number}"
    return Path(argument).name


def _hints(releases: Releases) -> Iterator[str]:
    common = np.count_nonzero(releases.later != GONE)
    if 10 * common < min(len(releases.later), len(releases.earlier)):
        yield (
            f"Only {common:,} of the concepts are in both. "
            + with_options(
                "If the URIs changed, say how with {mappings}. To align two thesauri by label, use "
                "compare."
            )
        )
