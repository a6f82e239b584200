"""Files of mappings: SSSOM, SKOS, the Alignment format and plain tables."""

from pathlib import Path

from skoscope.errors import InputError
from skoscope.loaders.files import extension
from skoscope.loaders.mappings.alignment_format import is_alignment, read_alignment
from skoscope.loaders.mappings.relations import Collector
from skoscope.loaders.mappings.skos import read_skos
from skoscope.loaders.mappings.table import is_sssom, read_mapping_table
from skoscope.loaders.tables import TABLE_EXTENSIONS, UNREAD_SPREADSHEETS
from skoscope.model.mappings import MappingSet


def read_mappings(path: Path) -> MappingSet:
    """Each mapping once, in the direction and the order of the file."""
    found = Collector(path)
    if is_alignment(path):
        read_alignment(path, found)
    elif extension(path) in (*TABLE_EXTENSIONS, *UNREAD_SPREADSHEETS) or is_sssom(path):
        read_mapping_table(path, found)
    else:
        read_skos(path, found)
    result = found.result()
    if not result.mappings:
        remedy = "Name a file in SSSOM, SKOS or the Alignment format, or a table of pairs."
        raise InputError(" ".join([f"{path} has no mapping.", *result.warnings, remedy]))
    return result
