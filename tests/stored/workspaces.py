"""Copies of the stored workspace, and all that a workspace holds as one value."""

import shutil

import pyarrow.parquet as pq

from skoscope.model.statements import rows_in
from tests.stored.make_workspace import CURRENT

_LISTS = {
    "tables": "SELECT name, file FROM corpora UNION SELECT corpus || '/' || name, file "
    "FROM annotation_sets",
    "models": "SELECT name, file FROM models",
    "clusterings": "SELECT name, file FROM clusterings",
}


def copied(folder, source=CURRENT):
    return shutil.copytree(source, folder)


def listed_files(workspace):
    return {
        (folder, name): workspace.path / folder / file
        for folder, query in _LISTS.items()
        for name, file in workspace.database.rows(query)
    }


def holdings(workspace):
    """Without the times and tokens, which differ between two runs of the same commands."""
    held = {key: pq.read_table(path) for key, path in listed_files(workspace).items()}
    for name in workspace.record.thesauri():
        entries, thesaurus = workspace.record.entries(name), workspace.revision(name).thesaurus
        held[name] = {
            "history": [(entry.number, entry.kind, entry.reason) for entry in entries],
            "proposals": [
                (p.id, p.state, p.edits, p.revision, [(c.action, c.text) for c in p.comments])
                for p in workspace.proposals(state="all", thesaurus=name)
            ],
            "releases": workspace.record.releases(name),
            "statements": {
                row
                for row in rows_in(workspace.record.statements(entries[0]))
                if not row[1].endswith(("/modified", "/created"))
            },
            "concepts": (thesaurus.uris, thesaurus.labels, thesaurus.broader, thesaurus.rules),
        }
    held["corrections"] = workspace.database.rows(
        "SELECT corpus, document, action, accepted, added, rejected FROM corrections ORDER BY id"
    )
    return held | {"tokens": [(token.name, token.role) for token in workspace.tokens()]}


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def drop_graph(workspace):
    if workspace.neo4j:
        from skoscope.cypher.server import connect

        with connect(workspace.neo4j) as session:
            query = "MATCH (n:Concept|Thesaurus|AnnotationSet {workspace: $id}) DETACH DELETE n"
            session.run(query, id=workspace.database.id).consume()
