"""Annif's ten best suggestions for each document: `PROJECT CORPUS.jsonl.gz RESULTS.jsonl`."""

import gzip
import json
import os
import sys
from pathlib import Path

from annif.corpus import Document, DocumentList
from annif.registry import AnnifRegistry

name, corpus, results = sys.argv[1:]
registry = AnnifRegistry(os.environ["ANNIF_PROJECTS"], os.environ["ANNIF_DATADIR"], False)
project = registry.get_project(name)
with gzip.open(corpus, "rt", encoding="utf-8") as lines:
    records = [json.loads(line) for line in lines]
batches = DocumentList([Document(text=record["text"]) for record in records]).doc_batches
found = (result for batch in batches for result in project.suggest(batch).filter(limit=10))
with Path(results).open("w", encoding="utf-8") as file:
    for record, result in zip(records, found, strict=True):
        hits = [{"uri": project.subjects[hit.subject_id].uri, "score": hit.score} for hit in result]
        print(json.dumps({"document_id": record["document_id"], "results": hits}), file=file)
