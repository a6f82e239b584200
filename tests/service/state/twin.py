"""What an edited workspace must equal: a fresh load of its export."""

from dataclasses import fields

import numpy as np
import pyarrow as pa

from skoscope.model.statements import rows_in
from skoscope.model.thesaurus import Thesaurus
from skoscope.model.vocabulary import LOCAL
from skoscope.service.indexing.label_indexers import label_indexer


def export_with_rules(workspace, path):
    """An export leaves out the orders to the indexer, so they are added to it."""
    workspace.export(path)
    rows = rows_in(workspace.record.statements(workspace.entry()))
    with path.open("a") as file:
        for subject, predicate, text, _, tag in rows:
            if predicate.startswith(LOCAL):
                print(f'<{subject}> <{predicate}> "{text}"@{tag} .', file=file)


def contents(revision):
    """Every table and array, as plain lists."""
    parts = revision.parts()
    assert {field.name for field in fields(Thesaurus)} < parts.keys()
    del parts["edited"]
    return {
        name: part.to_pylist() if isinstance(part, pa.Table) else np.asarray(part).tolist()
        for name, part in parts.items()
    } | {"captions": revision.captions().to_pylist()}


def indexed(workspace, revision, texts):
    found = label_indexer(workspace, revision, "en").annotate(texts)
    return found.concepts.offsets.tolist(), found.concepts.values.tolist(), found.scores.tolist()


def graph_of(cypher, workspace):
    query = """MATCH (c:Concept {workspace: $id})
        RETURN c {.*, workspace: null} AS node,
            COLLECT { MATCH (c)-[r]->(o) RETURN type(r) + o.uri AS link ORDER BY link } AS links
        ORDER BY c.uri"""
    return cypher(query, id=workspace.database.id)
