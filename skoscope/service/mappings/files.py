"""Mappings from a file, and to one."""

from collections.abc import Sequence
from pathlib import Path

from skoscope.errors import InputError
from skoscope.loaders.lookup import Lookup
from skoscope.loaders.mappings import read_mappings
from skoscope.loaders.mappings.alignment_format import write_alignment
from skoscope.loaders.mappings.skos import mapping_statements
from skoscope.loaders.writers.jsonld import write_jsonld
from skoscope.loaders.writers.sssom import write_sssom
from skoscope.loaders.writers.turtle import write_ntriples, write_turtle
from skoscope.model.mappings import ConceptMapping, MappingSet
from skoscope.model.wording import counted
from skoscope.service.output_files import require_writable, writing
from skoscope.service.state.revision import Revision
from skoscope.service.state.session import Location

_SKOS = {".ttl": write_turtle, ".nt": write_ntriples, ".jsonld": write_jsonld}
_FORMATS = {
    ".tsv": "SSSOM",
    **dict.fromkeys(_SKOS, "SKOS"),
    **dict.fromkeys([".rdf", ".xml"], "Alignment format"),
}


def mapping_format(out: Location) -> str:
    """That of a file to be written. A wrong name is refused."""
    return _FORMATS[require_writable(out, *_FORMATS)]


def write_mappings(
    out: Location, mappings: Sequence[ConceptMapping], first: Revision, *others: Revision
) -> None:
    """The file takes its prefixes from the thesauri, and its licence from the first."""
    format = mapping_format(out)
    prefixes = {k: v for each in (*others, first) for k, v in each.entry.prefixes.items()}
    with writing(out) as path, path.open("wb") as stream:
        if format == "SSSOM":
            write_sssom(mappings, prefixes, Lookup(first.statements), stream)
        elif format == "SKOS":
            _SKOS[Path(out).suffix.lower()](mapping_statements(mappings), prefixes, stream)
        else:
            write_alignment(mappings, stream)


def known_uris(revision: Revision) -> set[str]:
    """Those of its concepts, deprecated ones too."""
    return {*revision.thesaurus.uris.to_pylist(), *revision.names.deprecated}


def mappings_in(file: Location, first: Revision, second: Revision | None = None) -> MappingSet:
    """The file's mappings from the first thesaurus, to the second if one is given.

    Those that the file states the other way are turned round. A CURIE may have the prefix of
    either thesaurus.
    """
    read, own = read_mappings(Path(file)), known_uris(first)
    theirs = None if second is None else known_uris(second)

    def fits(each: ConceptMapping) -> bool:
        return each.first.uri in own and (theirs is None or each.second.uri in theirs)

    def spelt_out(each: ConceptMapping) -> ConceptMapping:
        ends = first.names.uri(each.first.uri), (second or first).names.uri(each.second.uri)
        if ends == (each.first.uri, each.second.uri):
            return each
        return ConceptMapping.between(ends[0], each.relation, ends[1], each.score)

    ways = ((spelt_out(each), spelt_out(each.turned())) for each in read.mappings)
    fitting = [found for both in ways if (found := next(filter(fits, both), None))]
    sides = f'"{first.name}"' + (f' and one of "{second.name}"' if second else "")
    name, warnings = Path(file).name, read.warnings
    if not fitting:
        a, _, b = read.mappings[0].triple
        raise InputError(
            f"No mapping of {name} has a concept of {sides}. Its first is from {a[:200]} to "
            f"{b[:200]}. Is this the right file?"
        )
    if strangers := len(read.mappings) - len(fitting):
        left_out = counted(strangers, "mapping")
        warnings += (f"Left out {left_out} of {name} without a concept of {sides}.",)
    return MappingSet([*{each.triple: each for each in fitting}.values()], warnings)
