"""Generated thesauri and corpora, for sizes that no published one has."""

import gzip
import json
from pathlib import Path

import numpy as np
import orjson

NAMESPACE = "http://example.org/generated/"
_PREFIXES = f"@prefix : <{NAMESPACE}> .\n@prefix s: <http://www.w3.org/2004/02/skos/core#> .\n"


def write_thesaurus(path: Path, concepts: int) -> Path:
    """A third have children and a third two parents. At 800,000, each has 25 subsumers."""
    random = np.random.default_rng(1)
    numbers = np.arange(concepts)
    first = (numbers / 3.2 * random.uniform(0.5, 1, concepts)).astype(int)
    second = np.where(
        random.random(concepts) < 1 / 3, first + random.integers(1, 4, concepts), first
    )
    with path.open("w") as file:
        file.write(_PREFIXES)
        for number, parents in enumerate(zip(first.tolist(), second.tolist(), strict=True)):
            links = "".join(f" ; s:broader :c{p}" for p in set(parents) if number >= 16)
            file.write(_concept(number, links))
    return path


def write_release(earlier: Path, path: Path) -> Path:
    """Every tenth concept gains a German label, and the last 3 in 80 give way to new ones."""
    concepts = earlier.read_text().removeprefix(_PREFIXES).splitlines(keepends=True)
    new = len(concepts) * 3 // 80
    with path.open("w") as file:
        file.write(_PREFIXES)
        for number, line in enumerate(concepts[:-new]):
            file.write(line if number % 10 else line.replace("@en", f'@en, "Begriff {number}"@de'))
        for number in range(new):
            file.write(_concept(len(concepts) + number, f" ; s:broader :c{7 * number}"))
    return path


def write_family(path: Path, children: int) -> Path:
    """Concepts 0 and 1 are tops. The others are children of 0, related to each other in pairs."""
    with path.open("w") as file:
        file.write(_PREFIXES)
        for number in range(children + 2):
            links = " ; s:broader :c0" * (number > 1)
            links += f" ; s:related :c{number - 1}" * (number > 1 and number % 2)
            file.write(_concept(number, links))
    return path


def write_titles(source: Path, count: int, path: Path) -> Path:
    """Each is two real titles with the subjects of both, and a year."""
    with gzip.open(source, "rt", encoding="utf-8") as lines:
        real = [json.loads(line) for line in lines]
    pairs = np.random.default_rng(1).integers(len(real), size=(count, 2)).tolist()
    with path.open("wb") as file:
        for number, (one, other) in enumerate(pairs):
            document = {
                "document_id": str(number),
                "text": f"{real[one]['text']}. {real[other]['text']}",
                "subjects": real[one]["subjects"] + real[other]["subjects"],
                "metadata": {"year": 1990 + number % 30},
            }
            file.write(orjson.dumps(document, option=orjson.OPT_APPEND_NEWLINE))
    return path


def _concept(number: int, links: str) -> str:
    return f':c{number} a s:Concept ; s:prefLabel "concept {number}"@en{links} .\n'
