"""What statements mean as a thesaurus."""

from collections import defaultdict

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from skoscope.errors import LimitError
from skoscope.loaders.lookup import Lookup, among, apart_from, union
from skoscope.loaders.skos import labels
from skoscope.loaders.skos.categories import categories, rule_warnings
from skoscope.loaders.skos.labels import sorted_rows
from skoscope.loaders.skos.outline import Outline, outline_of
from skoscope.loaders.skos.schemes import scheme_warnings
from skoscope.loaders.skos.settings import Settings, recorded_settings
from skoscope.measures.cycles import closing_edges
from skoscope.measures.extent import subsumer_pairs
from skoscope.model.arrays import Flags
from skoscope.model.equivalents import with_equivalents
from skoscope.model.limits import MAX_LEVELS, MAX_SUBSUMERS
from skoscope.model.statements import Statements
from skoscope.model.thesaurus import MAPPINGS, RULES, LabelKind, Thesaurus, column, string
from skoscope.model.vocabulary import DCT, LOCAL, OWL, SKOS
from skoscope.model.wording import counted, listed

TOPS = (SKOS + "topConceptOf", SKOS + "hasTopConcept")


def interpret(statements: Statements, origin: str) -> tuple[Thesaurus, list[str]]:
    """The thesaurus in the statements, and warnings. `origin` names them in messages."""
    lookup = Lookup(statements)
    settings = recorded_settings(lookup)
    outline = outline_of(lookup, settings, origin)
    thesaurus = tabulated(lookup, outline, settings, origin)
    check_extent(thesaurus.broader, len(thesaurus), origin)
    return thesaurus, [
        *_cycle_warnings(thesaurus),
        *_link_warnings(thesaurus, outline.broader),
        *_text_link_warnings(lookup),
        *_foreign_warnings(outline.foreign),
        *rule_warnings(lookup, settings.categories, outline.uris),
        *labels.label_warnings(lookup),
        *([] if settings.scheme else scheme_warnings(lookup, outline.uris)),
        *_import_warnings(lookup),
    ]


def tabulated(lookup: Lookup, outline: Outline, settings: Settings, origin: str) -> Thesaurus:
    """What the statements say of the outline's concepts."""
    uris = outline.uris
    broader = _edges(outline.broader, uris)
    closing = closing_links(lookup, broader, uris)
    unassignable = union(categories(lookup, settings.categories, uris), outline.groups)
    return Thesaurus(
        concepts=pa.table({"uri": uris, "assignable": pc.invert(pc.is_in(uris, unassignable))}),
        labels=labels.labels(lookup, uris, origin),
        notations=labels.notations(lookup, uris),
        notes=labels.notes(lookup, uris),
        broader=broader.filter(~closing),
        cycle_edges=broader.filter(closing),
        related=_edges(lookup.relation(SKOS + "related", SKOS + "related"), uris),
        mappings=_mappings(lookup, uris),
        deprecated=_deprecated(lookup, outline.retired),
        rules=_rules(lookup, uris),
        decimal_notations=np.array(settings.notation_order == "decimal"),
    )


def closing_links(lookup: Lookup, broader: pa.Table, uris: pa.Array) -> Flags:
    """Flag the links that the hierarchy leaves out, because each would close a cycle."""
    tops = lookup.relation(*TOPS)["subject"]
    is_top = pc.is_in(uris, tops.unique()).to_numpy(zero_copy_only=False)
    return closing_edges(column(broader, "concept"), column(broader, "target"), is_top)


def check_extent(broader: pa.Table, count: int, origin: str) -> None:
    pairs = subsumer_pairs(column(broader, "concept"), column(broader, "target"), count, MAX_LEVELS)
    if pairs is None:
        raise LimitError(
            f"{origin} is at least {MAX_LEVELS + 1:,} levels deep, and the limit is "
            f"{MAX_LEVELS:,}. Check whether its broader links really form such a chain."
        )
    if pairs > MAX_SUBSUMERS:
        raise LimitError(
            f"{origin} has about {round(pairs, -6):,} pairs of a concept and a subsumer, and the "
            f"limit is {MAX_SUBSUMERS:,}. Check its broader links, or load a part of it."
        )


def replacement_links(lookup: Lookup) -> pa.Table:
    return lookup.links(*with_equivalents(DCT + "isReplacedBy"), inverse=[DCT + "replaces"])


def _deprecated(lookup: Lookup, uris: pa.Array) -> pa.Table:
    literals = labels.label_literals(lookup, LabelKind.PREFERRED)
    named = sorted_rows(labels.texts(literals, uris)).to_pylist()
    named.sort(key=lambda row: row["language"] in ("en", ""))
    former = sorted_rows(labels.texts(labels.literal_forms(lookup), uris)).to_pylist()  # in MADS
    names = {row["concept"]: row["text"] for row in former + named}
    replacements = defaultdict(set)
    links = replacement_links(lookup)
    for link in links.to_pylist():
        replacements[link["subject"]].add(link["object"])
    rows = [
        {"uri": uri, "label": names.get(row, uri), "replacements": sorted(replacements[uri])}
        for row, uri in enumerate(uris.to_pylist())
    ]
    text = pa.string()
    schema = pa.schema({"uri": text, "label": text, "replacements": pa.list_(text)})
    return pa.Table.from_pylist(rows, schema)


def _edges(links: pa.Table, uris: pa.Array) -> pa.Table:
    concept, target = pc.index_in(links["subject"], uris), pc.index_in(links["object"], uris)
    return sorted_rows(pa.table({"concept": concept, "target": target}))


def _mappings(lookup: Lookup, uris: pa.Array) -> pa.Table:
    tables = []
    for relation in MAPPINGS:
        links = lookup.links(*lookup.family(SKOS + relation))
        columns = (
            pc.index_in(links["subject"], uris),
            pa.repeat(string(relation), len(links)),
            links["object"],
        )
        tables.append(pa.table([*columns], ["concept", "relation", "uri"]))
    return sorted_rows(pa.concat_tables(tables))


def _rules(lookup: Lookup, uris: pa.Array) -> pa.Table:
    literals = lookup.literals(*(LOCAL + kind for kind in RULES))
    columns = {
        "concept": pc.index_in(literals["subject"], uris),
        "kind": pc.utf8_slice_codeunits(literals["predicate"], len(LOCAL)),
        "text": literals["object"],
        "language": labels.languages(literals),
    }
    return sorted_rows(pa.table(columns))


def _cycle_warnings(thesaurus: Thesaurus) -> list[str]:
    edges = thesaurus.cycle_edges
    if not len(edges):
        return []
    captions = thesaurus.captions()
    below, above = (captions.take(edges[end]).to_pylist() for end in ("concept", "target"))
    examples = [f'"{child}" under "{parent}"' for child, parent in zip(below, above, strict=True)]
    return [
        f"The hierarchy leaves out {counted(len(edges), 'broader link')} that would close a "
        f"cycle: {listed(examples, most=3)}."
    ]


def _link_warnings(thesaurus: Thesaurus, links: pa.Table) -> list[str]:
    uris, retired = thesaurus.uris, thesaurus.deprecated["uri"].combine_chunks()
    warnings = []
    ends = union(links["subject"], links["object"])
    if missing := apart_from(ends, union(uris, retired)).sort().to_pylist():
        warnings.append(
            f"The hierarchy leaves out links to {counted(len(missing), 'resource')} that the "
            f"thesaurus does not describe as a concept: {listed(missing, most=3)}"
        )
    under_retired = links["subject"].filter(pc.is_in(links["object"], retired)).unique()
    parentless = uris.take(np.flatnonzero(thesaurus.parents.lengths == 0))
    if len(uris_left := among(parentless, under_retired)):
        orphans = [
            f'"{label}"' for label in thesaurus.captions().take(pc.index_in(uris_left, uris))
        ]
        warnings.append(
            f"Deprecation has left {counted(len(orphans), 'concept')} without a parent: "
            f"{listed(orphans, most=3)}."
        )
    return warnings


def _text_link_warnings(lookup: Lookup) -> list[str]:
    properties = lookup.family(SKOS + "broader", SKOS + "narrower", SKOS + "related")
    texts = lookup.literals(*properties)["object"].unique().sort()
    if not len(texts):
        return []
    linked = lookup.written_links(*properties)["object"].unique()
    outcomes = {
        "Read as links, because the text is a URI": among(texts, linked),
        "Left out, because the text is no URI": apart_from(texts, linked),
    }
    return [
        f"The file gives {counted(len(found), 'broader, narrower or related concept')} as text. "
        f"{outcome}: {listed(_quoted(found), most=3)}. "
        "Write a link as a URI, without quotes."
        for outcome, found in outcomes.items()
        if len(found)
    ]


def _quoted(texts: pa.Array) -> list[str]:
    return [f'"{text}"' for text in texts.to_pylist()]


def _foreign_warnings(foreign: pa.Array) -> list[str]:
    if not len(foreign):
        return []
    return [
        f"Kept as mappings, and not as concepts: {counted(len(foreign), 'mapping target')} of "
        f"other publishers, {listed(foreign.sort().to_pylist(), most=3)}. "
        "To make one a concept, give it a skos:inScheme."
    ]


def _import_warnings(lookup: Lookup) -> list[str]:
    imported = lookup.links(OWL + "imports")["object"].unique().sort().to_pylist()
    wanted = [uri for uri in imported if not uri.startswith("http://www.w3.org/")]
    if not wanted:
        return []
    return [
        f"owl:imports is not followed: {listed(wanted, most=3)}. "
        "If concepts are missing, load the imported files together with this one."
    ]
