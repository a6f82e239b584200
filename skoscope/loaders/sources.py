"""Which reader a thesaurus file needs."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path

from skoscope.errors import InputError
from skoscope.loaders.files import extension, stem
from skoscope.loaders.format_names import format_name
from skoscope.loaders.formats.jskos import is_jskos, read_jskos
from skoscope.loaders.formats.marc import read_iso2709, read_marcxml
from skoscope.loaders.formats.mesh_rdf import with_mesh_as_skos
from skoscope.loaders.formats.mesh_trees import read_mesh_trees
from skoscope.loaders.formats.mesh_xml import read_mesh_xml
from skoscope.loaders.formats.obo import read_obo
from skoscope.loaders.formats.spreadsheet import read_spreadsheet
from skoscope.loaders.formats.wordnet import is_wordnet, read_wordnet
from skoscope.loaders.formats.xml_records import root_name
from skoscope.loaders.json_records import JSON_LINES
from skoscope.loaders.rdf.reading import SYNTAXES, is_rdf, read_rdf
from skoscope.loaders.tables import TABLE_EXTENSIONS
from skoscope.model.progress import Progress, silent
from skoscope.model.reading import Reading
from skoscope.model.source import Source
from skoscope.model.wording import listed

Reader = Callable[[Path, Progress], Source]


def _read_rdf(path: Path, progress: Progress) -> Source:
    return with_mesh_as_skos(read_rdf(path, progress), progress)


_BY_EXTENSION: dict[str, Reader] = {
    **dict.fromkeys(SYNTAXES, _read_rdf),
    **dict.fromkeys([".jskos", *JSON_LINES], read_jskos),
    ".obo": read_obo,
    ".bin": read_mesh_trees,
    ".mrc": read_iso2709,
    ".marc": read_iso2709,
    ".marcxml": read_marcxml,
    **dict.fromkeys(TABLE_EXTENSIONS, read_spreadsheet),
}
_BY_ROOT: dict[str, Reader] = {
    "DescriptorRecordSet": read_mesh_xml,
    "DescriptorRecord": read_mesh_xml,
    **dict.fromkeys(["collection", "record", "OAI-PMH", "searchRetrieveResponse"], read_marcxml),
}
_NAMES: dict[Reader, str] = {
    read_mesh_trees: "MeSH trees",
    read_mesh_xml: "MeSH XML",
}
"""The formats that an extension does not tell."""
_MISTAKEN = {
    "SupplementalRecordSet": "holds MeSH's supplementary records. Load the descriptor file",
    "QualifierRecordSet": "holds MeSH's qualifiers. Load the descriptor file",
    "PubmedArticleSet": "holds PubMed's articles, not a thesaurus. Add it as a corpus",
    ".mrk": "is MARC in MarcEdit's text form. Compile it to .mrc or MARCXML",
    **dict.fromkeys(
        [".xls", ".ods", ".numbers"], "is a kind of spreadsheet that is not read. Save it as .xlsx"
    ),
}
"""By root element or by extension."""


def read_source(
    path: Path,
    progress: Progress = silent,
    columns: Mapping[str, str] | None = None,
    sheet: str | None = None,
) -> Source:
    """`columns` and `sheet` are for tables. Other formats have no use for them."""
    reader = _reader(path)
    if reader is read_spreadsheet:
        return read_spreadsheet(path, progress, columns, sheet)
    source = reader(path, progress)
    if source.readings:
        return source
    return replace(source, readings=(Reading(path.name, _NAMES.get(reader) or format_name(path)),))


def _reader(path: Path) -> Reader:
    if not path.exists():
        raise InputError(f"{path} does not exist. Check the path.")
    if is_wordnet(path):
        return read_wordnet
    if path.is_dir():
        raise InputError(f"{path} is a folder, and not WordNet's. Name the thesaurus file in it.")
    ending = extension(path)
    if ending == ".txt" and stem(path).lower().startswith("mtrees"):
        return read_mesh_trees
    if not ending and stem(path).lower().startswith("desc"):  # NLM's desc2025.gz
        ending = ".xml"
    if is_jskos(path):
        return read_jskos
    root = root_name(path) if ending == ".xml" else ""
    if mistake := _MISTAKEN.get(root or ending):
        raise InputError(f"{path} {mistake}.")
    if root in _BY_ROOT:
        return _BY_ROOT[root]
    if extension(path) not in _BY_EXTENSION:
        if is_rdf(path):
            return _read_rdf
        raise InputError(
            f"{path} is not named like a thesaurus. The extensions known are "
            f"{listed(list(_BY_EXTENSION), most=40)}, also with .gz. "
            "For WordNet, name its data.noun."
        )
    return _BY_EXTENSION[ending]


def suggested_name(path: Path) -> str:
    return "wordnet" if is_wordnet(path) else stem(path)
