"""Time to read generated records in each bibliographic format: python -m benchmarks.records"""

import tempfile
import time
from pathlib import Path

import psutil
import pymarc

from skoscope.loaders.corpus import read_corpus

SIZES = 10_000, 100_000
ABSTRACT = "The price of bread follows the harvest of wheat and the cost of milling it. " * 6
OAI = '<OAI-PMH xmlns="http://www.openarchives.org/OAI/2.0/"><ListRecords>'


def _marc() -> pymarc.Record:
    record = pymarc.Record(leader="00000nam a2200000 a 4500")
    record.add_field(pymarc.Field("001", data="NUMBER"))
    subjects = [("650", {"a": f"{term} NUMBER.", "0": f"(DE-588)NUMBER-{term}"}) for term in "ABC"]
    for tag, parts in [("245", {"a": "Bread NUMBER"}), ("520", {"a": ABSTRACT}), *subjects]:
        subfields = [pymarc.Subfield(*part) for part in parts.items()]
        record.add_field(pymarc.Field(tag, pymarc.Indicators(" ", "7"), subfields))
    return record


def _each(template: str, separator: str = "") -> str:
    return separator.join(template.format(f"{term} NUMBER") for term in "ABC")


FORMATS = {
    "MARC 21, ISO 2709": ("", _marc().as_marc().decode(), ""),
    "MARCXML": ("<collection>", pymarc.record_to_xml(_marc()).decode(), "</collection>"),
    "Dublin Core from OAI-PMH": (
        OAI,
        "<record><header><identifier>NUMBER</identifier></header><metadata>"
        '<dc xmlns="http://purl.org/dc/elements/1.1/"><title>Bread NUMBER</title>'
        f"<description>{ABSTRACT}</description>{_each('<subject>{}</subject>')}</dc>"
        "</metadata></record>",
        "</ListRecords></OAI-PMH>",
    ),
    "RIS": (
        "",
        f"TY  - JOUR\nTI  - Bread NUMBER\nAB  - {ABSTRACT}\n" + _each("KW  - {}\n") + "ER  - \n",
        "",
    ),
    "Web of Science": (
        "",
        f"PT J\nTI Bread NUMBER\nAB {ABSTRACT}\nDE {_each('{}', ';')}\nER\n",
        "",
    ),
    "BibTeX": (
        "",
        f"@article{{kNUMBER,\ntitle = {{{{B}}read NUMBER}},\nabstract = {{{ABSTRACT}}},\n"
        f"keywords = {{{_each('{}', ';')}}}\n}}\n",
        "",
    ),
    "PubMed XML": (
        "<PubmedArticleSet>",
        "<PubmedArticle><MedlineCitation><PMID>NUMBER</PMID><Article><ArticleTitle>Bread NUMBER"
        f"</ArticleTitle><AbstractText>{ABSTRACT}</AbstractText></Article>"
        f"{_each('<DescriptorName>{}</DescriptorName>')}</MedlineCitation></PubmedArticle>",
        "</PubmedArticleSet>",
    ),
}


def _read(path: Path, size: int) -> tuple[float, int]:
    """CPU seconds, and the most memory that the process had meanwhile."""
    start, count, memory = time.process_time(), 0, 0
    for count, document in enumerate(read_corpus(path), 1):
        assert len(document.subjects) == 3
        if count % 2_000 == 1:
            memory = max(memory, psutil.Process().memory_info().rss)
    assert count == size
    return time.process_time() - start, memory


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "records.txt"
        for name, (start, record, end) in FORMATS.items():
            cells = []
            for size in 10, *SIZES:  # the first run imports the reader's libraries
                with path.open("w", encoding="utf-8") as file:
                    file.write(start)
                    file.writelines(record.replace("NUMBER", f"{n:06}") for n in range(size))
                    file.write(end)
                seconds, memory = _read(path, size)
                cells.append(f"{seconds:.1f} s, {memory / 1e6:.0f} MB")
            print("", name, *cells[1:], "", sep=" | ", flush=True)


if __name__ == "__main__":
    main()
