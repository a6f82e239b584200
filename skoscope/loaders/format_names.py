"""What users call the format that a file's extension stands for."""

from pathlib import Path

from skoscope.loaders.files import extension

_NAMES = {
    ".ttl": "Turtle",
    ".nt": "N-Triples",
    ".nq": "N-Quads",
    ".trig": "TriG",
    ".jsonld": "JSON-LD",
    ".txt": "text",
    ".md": "Markdown",
    ".docx": "Word",
    ".parquet": "Parquet",
    ".tab": "TSV",
    **dict.fromkeys([".rdf", ".owl"], "RDF/XML"),
    **dict.fromkeys([".xlsx", ".xlsm"], "Excel"),
    **dict.fromkeys([".jsonl", ".ndjson"], "JSON Lines"),
    **dict.fromkeys([".mrc", ".marc"], "MARC 21"),
    **dict.fromkeys([".nbib", ".medline"], "MEDLINE"),
}


def format_name(path: Path) -> str:
    """A reader that knows better says so in its reading."""
    if path.is_dir():
        return "a folder of documents"
    ending = extension(path)
    return _NAMES.get(ending) or ending.lstrip(".").upper() or "RDF"
