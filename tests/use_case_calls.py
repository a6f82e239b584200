"""A call of every use case that returns a result and needs no Neo4j, in an order that works."""

from skoscope import Decisions, edits
from tests.manual_pages import CHECKOUT
from tests.support import PREFIXES

EXAMPLE = CHECKOUT / "skoscope" / "example"
THESAURUS, DOCUMENTS = EXAMPLE / "thesaurus.ttl", EXAMPLE / "documents.jsonl"
MARKUP = "<script>alert(1)</script>"
"""It is made a label, a reason and a document's text."""

_FILES = {
    "edits.json": '[{"edit": "add-label", "concept": "Maize", "text": "corn"}]',
    "records.xml": '<record><controlfield tag="001">doc-001</controlfield></record>',
}


def results(ws, folder):
    """Each use case's name, with what it returned."""
    for name, text in _FILES.items():
        (folder / name).write_text(text, "utf-8")
    other = THESAURUS.read_text("utf-8").replace("example.org/countryside", "example.org/other")
    (folder / "other.ttl").write_text(other, "utf-8")
    found = []

    def call(use_case, /, *arguments, **options):
        found.append((use_case, getattr(ws, use_case)(*arguments, **options)))
        return found[-1][1]

    _thesaurus(call, folder)
    _proposals(call)
    _documents(call, folder)
    _measures(call, folder)
    _mappings(call, folder)
    call("status")
    call("backup", folder / "backup")
    call("add_token", "reader")
    call("tokens")
    call("start", "new", "A new thesaurus")
    call("rename_thesaurus", "new", "newer")
    call("demo", report=folder / "demo.html")
    return found


def _thesaurus(call, folder):
    call("load", THESAURUS, name="farm")
    call("edit", edits.Create("Lonely"), reason=MARKUP)
    faulty = '<urn:a> a skos:Concept; skos:prefLabel "a"@en; skos:related <urn:a>.'
    (folder / "faulty.ttl").write_text(PREFIXES + faulty, "utf-8")
    call("load", folder / "faulty.ttl", name="faulty")
    fixable = next(each for each in call("check", thesaurus="faulty").findings if each.fix)
    call("fixes", fixable.id, thesaurus="faulty")
    call("remove_thesaurus", "faulty", confirm=True)
    finding = call("check").findings[0]
    call("mark_intended", finding.id, reason=MARKUP)
    call("undo")
    call("edit", edits.Rename("Apples", MARKUP), edits.CreateCollection("Staples"))
    call("export", folder / "sheet.csv")
    call("apply_sheet", folder / "sheet.csv", dry_run=True)
    call("read_edits", folder / "edits.json")
    for use_case in "show", "paths", "memberships", "nearest", "complete":
        call(use_case, "Maize")
    call("reconcile", ["Maiz", "qqqq"])
    call("collection", "Staples")
    call("translations", "de")
    call("release", "first")
    call("release_notes", "first")
    for use_case in "schemes", "collections", "translation_progress", "history", "releases":
        call(use_case)
    call("publication")
    call("cypher", "MATCH (c:Concept) RETURN c, c.label, c.depth, c.altLabels")
    call("sparql", "SELECT * { ?s ?p ?o }")


def _proposals(call):
    number = call("propose", edits.AddLabel("Maize", "cron"), evidence={"requests": 12}).id
    call("propose_many", [], source="a test")
    call("comment_on_proposal", number, MARKUP)
    call("change_proposal", number, edits.AddLabel("Maize", "mealies"))
    call("proposal", number)
    call("proposals")
    for decision in "reject", "reopen", "withdraw", "reopen", "accept":
        call(f"{decision}_proposals", number)


def _documents(call, folder):
    call("add_corpus", DOCUMENTS, name="c")
    call("append_documents", [{"id": "new", "text": f"Maize {MARKUP}"}], corpus="c")
    call("remove_documents", "c", ["doc-100"])
    call("index", "c")
    call("describe_corpus", "c")
    call("export_corpus", "c", folder / "corpus.jsonl")
    call("export_annotations", "c/auto", folder / "set.jsonl")
    call("add_annotations", folder / "set.jsonl", name="c/copy")
    call("export_marc", "c/auto", folder / "records.xml", folder / "indexed.xml")
    call("suggest", "Maize and wheat", language="en")
    call("suggest", ["Maize and wheat", "Nothing"], language="en")
    call("evidence", "Maize")
    call("document", "c", "new")
    call("fingerprints", "c/auto")
    call("train", "c", name="model")
    call("correction_queue", "c")
    call("correct", "c", "doc-001", add="Maize")
    call("correct_many", "c", [Decisions("doc-002", accept=["Wheat"])])
    call("document_to_correct", "c", "doc-001")
    call("undo_correction", "c", "doc-001")
    call("restore_corrections", "c")
    call("corrections", "c")
    for use_case in "corpora", "annotation_sets", "models":
        call(use_case)
    call("search", "maize")
    call("rank", "maize")
    call("relevance", {"1": {"new": 1}}, topics={"1": "maize"})


def _measures(call, folder):
    call("fit", "farm", "c")
    call("rank_thesauri", ["farm", folder / "other.ttl"], "c")
    call("analysis", "depth")
    call("analyze", "depth", limit=100)
    call("suitability", annotation_set="c/auto")
    call("preview", edits.Block("Springs", "spring"), corpus="c")
    call("advise", "c")
    call("place", ["Sweet corn", "Maize"])
    for view in "", "_documents", "_concepts", "_branches":
        call(f"evaluate{view}", "c/auto")
    call("evaluate_groups", "c/auto", "year")
    call("alignment", "c/auto", "doc-001")
    call("evaluate_against", "c/auto", "c/copy")
    call("evaluate_agreement", "c")
    call("similarity", "Maize", "Wheat", explain=True)
    call("set_similarity", ["Maize"], ["Wheat", "Drought"])
    call("compare", "farm", THESAURUS)
    call("diff", "farm@1", "farm", corpus="c")
    call("cluster_terms", "c/auto", name="classes")
    call("clusterings")
    call("groups", "c/auto", by="year")
    call("cluster_documents", "c/auto", clusters=3)
    for use_case in "fit_of", "stats", "sweep_thresholds":
        call(use_case, "c/auto")


def _mappings(call, folder):
    farm = {"thesaurus": "farm"}
    call("load", folder / "other.ttl", name="other")
    number = call("align", "farm", "other", propose=True).queued.ids[0]
    call("proposed_mapping", number, **farm)
    call("accept_mappings", **farm)
    call("edit", edits.Deprecate("Spelt"), thesaurus="other")
    for use_case in "mappings", "mapped_vocabularies", "check_mappings":
        call(use_case, **farm)
    call("export_mappings", folder / "mappings.sssom.tsv", **farm)
    call("import_mappings", folder / "mappings.sssom.tsv", **farm)
    call("settle_mappings", "remove", **farm)
    call("translate_annotations", "c/manual", to="other", **farm)
