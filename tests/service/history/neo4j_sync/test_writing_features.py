"""Each feature that writes leaves Neo4j as the embedded engine has the same revision."""

import csv
import json
from pathlib import Path

import pytest

import skoscope
from skoscope import edits
from tests.support import turtle_file

EXAMPLE = Path(skoscope.__file__).parent / "example"
SCOPE = "{workspace: $workspace, thesaurus: $thesaurus}"
QUERIES = [
    f"MATCH (c:Concept {SCOPE}) RETURN c.uri AS uri, c.label, c.prefLabels, c.altLabels, "
    "c.exactMatch, c.depth, c.hyponyms ORDER BY uri",
    f"MATCH (c:Concept {SCOPE})-[:BROADER]->(d) RETURN c.uri AS a, d.uri AS b ORDER BY a, b",
    f"MATCH (c:Concept {SCOPE})-[:RELATED]->(d) RETURN c.uri AS a, d.uri AS b ORDER BY a, b",
    f"MATCH (c:Concept {SCOPE})-[f:FREQUENCY]->(s:AnnotationSet) "
    "RETURN s.name AS name, c.uri AS uri, f.documents, f.cumulated ORDER BY name, uri",
]
GRAINS = """
:grain a skos:Concept ; skos:prefLabel "Cereals"@en .
:rye a skos:Concept ; skos:prefLabel "Rye"@en ; skos:broader :grain .
:maize a skos:Concept ; skos:prefLabel "Maize"@en ; skos:broader :grain .
"""
OURS = {"thesaurus": "t"}


def sheet(ws, folder):
    ws.export(file := folder / "table.csv", **OURS)
    with file.open(encoding="utf-8-sig", newline="") as lines:
        rows = list(csv.DictReader(lines))
    for row in rows:
        row["prefLabel@fr"] = {"Rye": "Seigle", "Maize": "Maïs"}.get(row["prefLabel@en"], "")
    rows.append({"prefLabel@en": "Emmer", "broader": ws.show("Cereals", **OURS).uri})
    with file.open("w", encoding="utf-8", newline="") as lines:
        table = csv.DictWriter(lines, rows[0])
        table.writeheader()
        table.writerows(rows)
    ws.apply_sheet(file, **OURS)
    return "Maïs@fr"


def translation(ws, _):
    ws.edit(edits.Rename("Rye", "Winter rye", "en"), **OURS)
    assert ws.translations("fr", source="en", state="changed", **OURS).total == 1
    ws.edit(edits.ConfirmTranslation("Winter rye", "fr"), **OURS)
    assert ws.translations("fr", source="en", state="changed", **OURS).total == 0
    ws.edit(edits.Rename("Winter rye", "Rye", "en"), edits.Rename("Maize", "Mil", "fr"), **OURS)
    return "Mil@fr"


def schemes(ws, _):
    ws.edit(
        edits.CreateScheme("Shortlist"),
        edits.Create("Ledgers"),
        edits.AddToScheme("Ledgers", "Shortlist"),
        edits.CreateCollection("Staples", ("Rye", "Maize"), ordered=True),
        **OURS,
    )
    assert {scheme.label: scheme.concepts for scheme in ws.schemes(**OURS)}["Shortlist"] == 1
    return "Ledgers"


def fixes(ws, _):
    ws.edit(edits.AddParent("Emmer", "Rye"), **OURS)
    found = ws.check(only="redundant-links", **OURS).findings
    ws.edit(*ws.fixes(*(finding.id for finding in found), **OURS), **OURS)
    assert [parent.label for parent in ws.show("Emmer", **OURS).broader] == ["Rye"]
    return json.dumps([ws.show(label, **OURS).uri for label in ("Emmer", "Rye")])


def proposals(ws, _):
    merge = ws.propose(edits.Merge("Emmer", "Ledgers"), **OURS)
    overtaken = ws.propose(edits.AddParent("Emmer", "Apples"), **OURS)
    decided = ws.accept_proposals(merge.id, overtaken.id, **OURS)
    assert [each.id for each in decided.refused] == [overtaken.id]
    return '["Ledgers@en"], ["Emmer@en"]'


def advice(ws, _):
    assert ws.advise("c", apply=True, **OURS).applied
    return "Corn@en"


def placement(ws, _):
    [placed] = ws.place("Sweet apples", **OURS)
    ws.edit(edits.Create(placed.label, (placed.parents[0].uri,)), **OURS)
    return "Sweet apples@en"


def mappings(ws, folder):
    ws.load(turtle_file(folder, GRAINS), name="grains")
    ws.align("t", "grains", propose=True)
    assert ws.accept_mappings(min_score=0.5, **OURS).accepted == 3
    return '["http://example.org/rye"]'


def corrections(ws, _):
    ws.correct("c", "doc-001", add=["Ledgers"], **OURS)
    return f'"{ws.show("Ledgers", **OURS).uri}", 1, 1]'


def appended_documents(ws, folder):
    uri = ws.show("Sweet apples", **OURS).uri
    record = {"document_id": "late", "text": "Sweet apples", "subjects": [{"uri": uri}]}
    (file := folder / "late.jsonl").write_text(json.dumps(record))
    ws.append_documents(file, corpus="c", **OURS)
    ws.index("c", **OURS)
    return f'["c/manual", "{uri}", 1, 1]'


STEPS = (
    *(sheet, translation, schemes, fixes, proposals),
    *(advice, placement, mappings, corrections, appended_documents),
)
"""Each returns a text that the graph must not have had before, and must have afterwards."""


def graph_of(ws, embedded=False):
    rows = [ws.cypher(query, embedded=embedded, **OURS).rows for query in QUERIES]
    return json.dumps(rows, ensure_ascii=False)


@pytest.mark.slow
def test_a_day_of_work_reaches_neo4j_step_by_step(tmp_path, neo4j, cypher, request):
    with skoscope.Workspace(tmp_path / "ws", neo4j=neo4j) as ws:
        ws.load(EXAMPLE / "thesaurus.ttl", name="t")
        emptying = "MATCH (n:Concept|Thesaurus|AnnotationSet {workspace: $id}) DETACH DELETE n"
        request.addfinalizer(lambda id=ws.database.id: cypher(emptying, id=id))
        ws.add_corpus(EXAMPLE / "documents.jsonl", name="c")
        ws.index("c")
        graph = graph_of(ws)
        for step in STEPS:
            before, new = graph, step(ws, tmp_path)
            # Before any ad hoc query, which would bring a graph that is behind up to date.
            marked = "MATCH (t:Thesaurus {workspace: $id, name: 't'}) RETURN t.revision AS number"
            assert cypher(marked, id=ws.database.id) == [{"number": ws.entry("t").number}]
            graph = graph_of(ws)
            assert (new in before, new in graph) == (False, True), step.__name__
            assert graph == graph_of(ws, embedded=True), step.__name__
            assert not ws.sync(dry_run=True, **OURS).changes, step.__name__
