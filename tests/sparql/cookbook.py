"""The questions of docs/reference/sparql.md, by their headings."""

import re
from pathlib import Path

_PAGE = (Path(__file__).parents[2] / "docs" / "reference" / "sparql.md").read_text(encoding="utf-8")

QUESTIONS = dict(re.findall(r"### (.*)\n\n```sparql\n([^`]*)```", _PAGE))
