"""A workspace with something of everything, and a sound request for each route."""

from dataclasses import dataclass

import skoscope
from skoscope import edits

CORPUS, SET = "example-documents", "example-documents/auto"
DRAFT, AUTHOR = "Zymurgy", "quillfeather"

EDITS = [{"edit": "block", "concept": "Springs", "text": "spring"}]
CONCEPTS = ["Apples", "Cereals"]
IN_PATH = {
    "thesaurus": "example",
    "corpus": CORPUS,
    "set": "auto",
    "analysis": "overused",
    "model": "none",
    "clustering": "words",
    "id": "none",
    "finding": "none",
}
REQUIRED = {
    "set": SET,
    "concept": "Springs",
    "first": "Apples",
    "second": "Cereals",
    "q": "apples",
    "id": "doc-001",
    "document_id": "doc-001",
    "documents": [{"document_id": "doc-001", "accept": ["Apples"]}],
    "field": "year",
    "baseline": "few",
    "name": "pairs.csv",
    "analysis": "overused",
    "query": "MATCH (c:Concept) RETURN c",
    "text": "Apples in spring",
    "edits": EDITS,
    "corpus": CORPUS,
    "thesaurus": "example",
    "label": "Top",
    "collection": "Staples",
    "findings": ["none"],
    "reason": "It is meant so",
    "target": "fr",
    "rows": CONCEPTS,
    "concepts": CONCEPTS,
    "source": CORPUS,
    "annotation_set": SET,
    "judgements": {"1": {"doc-001": 1}},
    "ids": [1],
    "action": "keep",
    "to": "example",
    "upload": "none",
    "uploads": ["none"],
}
SIDES = {"first": "example@v1", "second": "example"}
BY_ENDING = {
    "/compare": SIDES,
    "/compare/export": SIDES,
    "/diff": SIDES,
    "/diff/export": SIDES,
    "/remove-documents": {"ids": ["none"]},
    "/search": {"q": "apples"},
    "/place": {"concepts": [{"label": "Sweet apples"}]},
    "/relevance": {"topics": {"1": "apples"}},
    "/similarities": {"first": CONCEPTS, "second": CONCEPTS},
    "/set-similarity": {"first": CONCEPTS, "second": CONCEPTS},
    "/set-similarities": {"first": [CONCEPTS], "second": [CONCEPTS]},
}


def fill(folder):
    """The example as release v1, and after it a draft with one more concept."""
    with skoscope.Workspace(folder, author=AUTHOR) as workspace:
        workspace.demo()
        workspace.index(CORPUS, name="few", limit=1)
        workspace.cluster_terms(CORPUS, name="words")
        workspace.edit(
            edits.CreateCollection("Staples", ("Rye",)), edits.AddMapping("Rye", "urn:x:rye")
        )
        workspace.release("v1")
        workspace.edit(edits.Create(f"{DRAFT} of apples", parents=("Apples",)))
        workspace.propose(edits.AddLabel("Rye", f"{DRAFT} of rye"))
    return folder


@dataclass
class Route:
    method: str
    template: str
    keys: dict
    """The schema of each query parameter, or else of each key of the body."""
    values: dict
    has_body: bool

    def __str__(self):
        return f"{self.method} {self.template.removeprefix('/api/v1')}"

    def ask(self, service, headers=(), **changed):
        values = {"json" if self.has_body else "params": self.values | changed}
        headers = {"If-Match": "*", **dict(headers)}
        path = self.template.format(**IN_PATH)
        return service.http.request(self.method, path, headers=headers, **values)


def routes(service):
    """Every operation of the OpenAPI document."""
    document = service.api.get("/openapi.json").json()
    found = []
    for template, operations in document["paths"].items():
        for method, operation in operations.items():
            body = operation.get("requestBody", {}).get("content", {}).get("application/json")
            if body:
                name = body["schema"].get("$ref", "").rpartition("/")[2]
                schema = document["components"]["schemas"].get(name, {})
                keys, required = schema.get("properties", {}), schema.get("required", [])
            else:
                query = [p for p in operation.get("parameters", []) if p["in"] == "query"]
                keys = {p["name"]: p["schema"] for p in query}
                required = [p["name"] for p in query if p.get("required")]
            values = {key: REQUIRED[key] for key in required}
            values |= next((v for end, v in BY_ENDING.items() if template.endswith(end)), {})
            found.append(Route(method.upper(), template, keys, values, bool(body)))
    return found
