"""What a load does to the concepts, in a maintainer's terms."""

from dataclasses import asdict, dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from skoscope.model.splicing import GONE
from skoscope.model.statements import Change, Statements
from skoscope.model.thesaurus import Concept, LabelKind, column, rows_of
from skoscope.model.vocabulary import SKOS
from skoscope.model.wording import counted, listed
from skoscope.service.state.revision import Revision
from skoscope.service.thesauri.releases import changes
from skoscope.service.thesauri.releases.concept_identity import counterparts
from skoscope.service.thesauri.releases.release_pair import Releases

_FIRST = 5
_HIERARCHY = pa.array([f"{SKOS}{name}" for name in ("broader", "narrower", "topConceptOf")])


@dataclass(frozen=True)
class ConceptChanges:
    """Numbers of concepts. The first five are the lengths of the lists of `diff`."""

    added: int = 0
    removed: int = 0
    deprecated: int = 0
    moved: int = 0
    relabelled: int = 0
    otherwise_changed: int = 0
    """In their notes, relations, mappings or other properties alone."""

    def __str__(self) -> str:
        """
        >>> str(ConceptChanges(added=157, deprecated=4))
        '157 concepts added, 4 deprecated'
        """
        counts = [(n, name.replace("_", " ")) for name, n in asdict(self).items() if n]
        return ", ".join(
            f"{n:,} {name}" if at else f"{counted(n, 'concept')} {name}"
            for at, (n, name) in enumerate(counts)
        )


@dataclass(frozen=True)
class ConceptPreview(Concept):
    alternative_labels: tuple[str, ...]
    broader: tuple[str, ...]
    """Their labels."""
    notations: tuple[str, ...]


def concept_changes(before: Revision, after: Revision, change: Change) -> ConceptChanges:
    releases = Releases(before, after, counterparts(after, before), None)
    gone = before.thesaurus.uris.filter(releases.later == GONE)
    deprecated = np.count_nonzero(pc.is_in(gone, after.thesaurus.deprecated["uri"]))
    added, moved = changes.added(releases), changes.moved(releases)
    relabelled = changes.relabelled(releases)
    statements = pa.concat_tables([change.added, change.removed])
    others = statements.filter(pc.invert(pc.is_in(statements["predicate"], _HIERARCHY)))
    uris = after.thesaurus.uris
    touched = set(uris.filter(pc.is_in(uris, others["subject"].unique())).to_pylist())
    return ConceptChanges(
        added=len(added),
        removed=len(gone) - int(deprecated),
        deprecated=int(deprecated),
        moved=len(moved),
        relabelled=len(relabelled),
        otherwise_changed=len(touched - {row.uri for row in (*added, *moved, *relabelled)}),
    )


def contents(revision: Revision) -> str:
    thesaurus = revision.thesaurus
    languages = f" with labels in {listed(thesaurus.languages)}" if thesaurus.languages else ""
    levels = int(np.ptp(revision.hierarchy.depth[: len(thesaurus)])) + 1
    shape = f"on {levels} levels" if len(thesaurus.broader) else "in a flat list"
    retired = f", and {len(thesaurus.deprecated):,} deprecated" * bool(len(thesaurus.deprecated))
    return f"{counted(len(thesaurus), 'concept')}{languages}, {shape}{retired}"


def first_concepts(revision: Revision, source: Statements) -> tuple[ConceptPreview, ...]:
    thesaurus = revision.thesaurus
    nodes = pc.index_in(source["subject"].unique(), thesaurus.uris).drop_null()[:_FIRST]

    def preview(node: int) -> ConceptPreview:
        labels = rows_of(thesaurus.labels, node)
        others = labels.filter(column(labels, "kind") == LabelKind.ALTERNATIVE)
        return ConceptPreview(
            thesaurus.uris[node].as_py(),
            thesaurus.captions(None, np.array([node]))[0].as_py(),
            tuple(others["text"][:_FIRST].to_pylist()),
            tuple(thesaurus.captions(None, np.sort(thesaurus.parents[node])).to_pylist()),
            tuple(rows_of(thesaurus.notations, node)["text"].to_pylist()),
        )

    return tuple(map(preview, nodes.to_pylist()))
