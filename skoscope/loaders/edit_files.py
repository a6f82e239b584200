"""Files of edits: a JSON list, or JSON Lines."""

from pathlib import Path

from skoscope.errors import InputError
from skoscope.loaders.files import extension
from skoscope.loaders.json_records import JSON_LINES, read_json, read_records
from skoscope.model.edits import Edit


def read_edit_file(path: Path) -> list[Edit]:
    if extension(path) in JSON_LINES:
        records = [(f"line {number}", record) for number, record in read_records(path)]
    elif extension(path) == ".json":
        content = read_json(path)
        items = content if isinstance(content, list) else [content]
        records = [(f"edit {number}", record) for number, record in enumerate(items, 1)]
    else:
        raise InputError(f"{path} is not a file of edits. Write them as .json or .jsonl.")
    if not records:
        raise InputError(f"{path} holds no edit. Check that it is the right file.")
    edits = []
    for place, record in records:
        try:
            edits.append(Edit.from_json(record))
        except InputError as error:
            raise InputError(f"{path}, {place}: " + str(error)) from None
    return edits
