"""What is still written of deprecated concepts."""

from dataclasses import replace

import pyarrow as pa
import pyarrow.compute as pc

from skoscope.loaders.lookup import Lookup
from skoscope.loaders.skos import labels
from skoscope.model.texts import folded
from skoscope.model.thesaurus import Concept, LabelKind, Thesaurus, column
from skoscope.model.vocabulary import RDFS
from skoscope.service.state.cache import derived
from skoscope.service.state.revision import Revision


@derived
def deprecated_concepts(revision: Revision) -> Thesaurus:
    """A thesaurus of the deprecated concepts alone, with their texts and without links."""
    whole, index = revision.thesaurus, revision.statement_index
    uris = whole.deprecated["uri"].combine_chunks()
    about = index.having(subjects := uris.to_pylist())
    linked = about["object"].filter(pc.equal(about["datatype"], "")).to_pylist()
    lookup = Lookup(index.having({*subjects, *linked}, predicates=[RDFS + "subPropertyOf"]))
    stated = labels.labels(lookup, uris, revision.name)
    # In some formats a former heading is no preferred label. It still names its concept.
    named = set(column(stated, "concept")[column(stated, "kind") == LabelKind.PREFERRED].tolist())
    former = [
        {"concept": node, "kind": 0, "text": row["label"], "tag": "", "language": ""}
        for node, row in enumerate(whole.deprecated.to_pylist())
        if node not in named and row["label"] != row["uri"]
    ]
    links = "broader", "cycle_edges", "related", "mappings", "rules"
    return replace(
        whole,
        concepts=pa.table({"uri": uris, "assignable": pa.repeat(False, len(uris))}),
        labels=labels.sorted_rows(
            pa.concat_tables([stated, pa.Table.from_pylist(former, stated.schema)])
        ),
        notations=labels.notations(lookup, uris),
        notes=labels.notes(lookup, uris),
        **{name: getattr(whole, name)[:0] for name in links},
    )


def deprecated_concept(revision: Revision, node: int, language: str | None) -> Concept:
    """The concept in this row of `deprecated_concepts`."""
    uri = revision.thesaurus.deprecated["uri"][node]
    return Concept(uri.as_py(), _captions(revision, language)[node].as_py())


@derived
def _captions(revision: Revision, language: str | None) -> pa.Array:
    leading = next(iter(revision.thesaurus.languages), None)
    return deprecated_concepts(revision).captions(language or leading)


def deprecated_named(revision: Revision, name: str) -> list[int]:
    """The rows of those that have this label or notation."""
    if not len(revision.thesaurus.deprecated):
        return []
    retired, wanted = deprecated_concepts(revision), folded(pa.array([name.strip()]))[0]
    found = (
        table["concept"].filter(pc.equal(folded(table["text"].combine_chunks()), wanted))
        for table in (retired.labels, retired.notations)
    )
    return sorted({node for nodes in found for node in nodes.to_pylist()})
