"""The labels, notations and notes of concepts, in whichever way they are stated."""

import pyarrow as pa
import pyarrow.compute as pc

from skoscope.errors import LimitError
from skoscope.loaders.lookup import Lookup, apart_from
from skoscope.model.language_tags import language_code
from skoscope.model.limits import MAX_LABEL_LENGTH
from skoscope.model.statements import Statements
from skoscope.model.thesaurus import LabelKind, string
from skoscope.model.vocabulary import DCT, RDF, RDFS, SKOS, SKOSXL
from skoscope.model.wording import counted, listed

LABELS = {
    LabelKind.PREFERRED: "prefLabel",
    LabelKind.ALTERNATIVE: "altLabel",
    LabelKind.HIDDEN: "hiddenLabel",
}
NOTES = ("definition", "scopeNote", "example", "note", "historyNote", "editorialNote", "changeNote")
TITLES = (RDFS + "label", DCT + "title")
"""What names a resource that has no preferred label."""

LITERAL_FORM = SKOSXL + "literalForm"


def sorted_rows(table: pa.Table) -> pa.Table:
    """The rows about concepts, each once, in an order that does not depend on the file's."""
    names = table.column_names
    table = table.drop_null().sort_by([(name, "ascending") for name in names])
    if len(table) < 2:
        return table
    fresh = pa.repeat(False, len(table) - 1)
    for column in table.columns:
        fresh = pc.or_(fresh, pc.not_equal(column[1:], column[:-1]))
    return pa.concat_tables([table[:1], table[1:].filter(fresh)]).combine_chunks()


def literal_forms(lookup: Lookup) -> Statements:
    """The texts of labels that are resources."""
    return lookup.literals(*lookup.family(LITERAL_FORM))


def label_literals(lookup: Lookup, kind: LabelKind) -> Statements:
    """Plain and SKOS-XL labels alike, as statements about the labelled resource."""
    resources = lookup.links(*lookup.family(SKOSXL + LABELS[kind]))
    plain = lookup.literals(*_properties(lookup, LABELS[kind]))
    found = pa.concat_tables([plain, said_through(resources, literal_forms(lookup))])
    if kind == LabelKind.PREFERRED:
        for title in map(lookup.literals, TITLES):
            if len(title):
                unnamed = pc.invert(pc.is_in(title["subject"], found["subject"].unique()))
                found = pa.concat_tables([found, title.filter(unnamed)])
    return found


def labels(lookup: Lookup, uris: pa.Array, origin: str) -> pa.Table:
    kinds = [(pa.scalar(kind.value, pa.int8()), label_literals(lookup, kind)) for kind in LabelKind]
    table = _of_kinds(kinds, uris)
    if len(long := table.filter(pc.greater(pc.utf8_length(table["text"]), MAX_LABEL_LENGTH))):
        raise LimitError(
            f"{origin} gives {uris[long['concept'][0].as_py()]} a label of more than "
            f"{MAX_LABEL_LENGTH:,} characters, which is the limit. Shorten it, or make it a note."
        )
    return table


def notations(lookup: Lookup, uris: pa.Array) -> pa.Table:
    literals = lookup.literals(*_properties(lookup, "notation"))
    return sorted_rows(texts(literals, uris).select(["concept", "text"]))


def notes(lookup: Lookup, uris: pa.Array) -> pa.Table:
    """A note is a literal, or a resource with an `rdf:value`."""
    kinds, values = [], lookup.literals(RDF + "value")
    for name in NOTES:
        properties = _properties(lookup, name)
        stated = [lookup.literals(*properties), said_through(lookup.links(*properties), values)]
        kinds.append((string(name), pa.concat_tables(stated)))
    return _of_kinds(kinds, uris).drop_columns("tag")


def texts(literals: Statements, uris: pa.Array) -> pa.Table:
    """`concept`, `text`, `tag` and `language` of the literals about concepts that are not empty."""
    table = pa.table(
        {
            "concept": pc.index_in(literals["subject"], uris),
            "text": pc.utf8_trim_whitespace(literals["object"]),
            "tag": literals["language"],
            "language": languages(literals),
        }
    )
    if "kind" in literals.column_names:
        table = table.add_column(1, "kind", literals["kind"])
    return table.filter(
        pc.and_(pc.not_equal(table["text"], string("")), pc.is_valid(table["concept"]))
    )


def languages(literals: Statements) -> pa.Array:
    """The language that each literal's tag names."""
    tags = literals["language"].combine_chunks().dictionary_encode()
    return pa.array(map(language_code, tags.dictionary.to_pylist()), pa.string()).take(tags.indices)


def label_warnings(lookup: Lookup) -> list[str]:
    used = lookup.links(*lookup.family(*(SKOSXL + name for name in LABELS.values())))["object"]
    forms = literal_forms(lookup)["subject"].unique()
    if not (bare := apart_from(used.unique(), forms).sort().to_pylist()):
        return []
    return [
        f"Left out of the labels: {counted(len(bare), 'SKOS-XL label')} without a literalForm, "
        f"{listed(bare, most=3)}"
    ]


def _properties(lookup: Lookup, name: str) -> list[str]:
    return lookup.family(SKOS + name)


def said_through(links: pa.Table, literals: Statements) -> Statements:
    """The literals of the links' objects, said of the links' subjects."""
    if not len(links):
        return literals[:0]
    owners = links.rename_columns(["owner", "subject"])
    joined = literals.join(owners, "subject", join_type="inner")
    return joined.select(["owner", *literals.column_names[1:]]).rename_columns(
        literals.column_names
    )


def _of_kinds(kinds: list[tuple[pa.Scalar, Statements]], uris: pa.Array) -> pa.Table:
    parts = [part.append_column("kind", pa.repeat(kind, len(part))) for kind, part in kinds]
    return sorted_rows(texts(pa.concat_tables(parts), uris))
