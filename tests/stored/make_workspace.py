"""Make the workspace that stands for this format: python -m tests.stored.make_workspace

Run it once for each new format version. The workspaces of earlier ones stay as they are.
"""

import json
import tempfile
from pathlib import Path

import skoscope
from skoscope.model.edits import AddLabel, Block, Create, Hint, Merge, Rename
from skoscope.storage.schema import FORMAT_VERSION

EXAMPLE = Path(skoscope.__file__).parent / "example"
BASE = "https://example.org/countryside/"
CURRENT = Path(__file__).parent / f"format-{FORMAT_VERSION}"


def fill(workspace, scratch):
    workspace.load(EXAMPLE / "thesaurus.ttl", name="example")
    workspace.release("first")
    workspace.add_corpus(EXAMPLE / "documents.jsonl", name="documents")
    quinces = Create("Quinces", ("Fruit",), "en", BASE + "quinces")
    workspace.accept_proposals(workspace.propose(quinces, reason="Add quinces").id, author="editor")
    workspace.propose(AddLabel("Oats", "Avena", "en"), reason="Latin", evidence={"documents": 2})
    workspace.comment_on_proposal(2, "Which documents?", author="editor")
    unwanted = workspace.propose(AddLabel("Barley", "Malt", "en"))
    workspace.reject_proposals(unwanted.id, comment="Malt is a product", author="editor")
    workspace.edit(Rename("Maize", "Sweetcorn", "en"), reason="Try another name")
    workspace.undo(reason="Keep the old name")
    workspace.edit(Block("Springs", "spring"), Hint("Apples", "pippin"), reason="Guide the indexer")
    workspace.edit(Merge("Spelt", "Wheat"), AddLabel("Cod", "Codling", "en"), reason="Tidy up")
    workspace.index("documents")
    results = scratch / "results.jsonl"
    result = {"document_id": "doc-002", "results": [{"uri": BASE + "erosion", "score": 0.75}]}
    results.write_text(json.dumps(result) + "\n", "utf-8")
    workspace.add_annotations(results, name="documents/imported")
    workspace.train("documents", name="learnt")
    workspace.cluster_terms("documents/manual", name="together")
    workspace.correct("documents", "doc-001", accept="Apples", reject="Fruit", author="cataloguer")
    workspace.correct("documents", "doc-001", accept="Apples", add="Cherries", author="editor")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, skoscope.Workspace(author="example") as made:
        fill(made, Path(scratch))
        print(made.backup(CURRENT))
