"""Files of concepts to place: JSON Lines, a JSON list, or one label a line."""

from pathlib import Path

from skoscope.errors import InputError
from skoscope.loaders.files import extension
from skoscope.loaders.json_records import JSON_LINES, read_json, read_records
from skoscope.loaders.lines import numbered_lines
from skoscope.model.placement import NewConcept

_FORM = 'Write one {"label": "…", "definition": "…"} a line, in a .jsonl file.'


def read_new_concepts(path: Path) -> list[NewConcept]:
    """Other keys than `label` and `definition` are passed over."""
    if extension(path) in JSON_LINES:
        records = [(f"line {number}", record) for number, record in read_records(path)]
    elif extension(path) == ".json":
        content = read_json(path)
        items = content if isinstance(content, list) else [content]
        records = [(f"item {number}", record) for number, record in enumerate(items, 1)]
    elif extension(path) == ".txt":
        lines = [(number, line.strip()) for number, line in numbered_lines(path) if line.strip()]
        if lines and lines[0][1].startswith('{"'):
            raise InputError(f"{path} seems to hold JSON. Name it .jsonl.")
        records = [(f"line {number}", {"label": line}) for number, line in lines]
    else:
        raise InputError(f"{path} is not a .jsonl, .json or .txt file. {_FORM}")
    if not records:
        raise InputError(f"{path} holds no label. Check that it is the right file.")
    concepts = []
    for place, record in records:
        if not isinstance(record, dict) or "label" not in record:
            raise InputError(f'{path}, {place} has no "label". {_FORM}')
        try:
            concepts.append(NewConcept(record["label"], record.get("definition")))
        except InputError as error:
            raise InputError(f"{path}, {place}: " + str(error)) from None
    return concepts
