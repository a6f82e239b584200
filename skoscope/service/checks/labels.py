"""Checks of labels, languages and documentation."""

import unicodedata
from collections import Counter

import pyarrow as pa
import pyarrow.compute as pc

from skoscope.loaders.lookup import among, apart_from, strings, union
from skoscope.loaders.skos.labels import NOTES
from skoscope.model.statements import Statements
from skoscope.model.vocabulary import RDFS, SKOS
from skoscope.model.wording import counted, listed
from skoscope.service.checks import fixes
from skoscope.service.checks.entailment import LABELS
from skoscope.service.checks.statements import (
    TITLES,
    Flaw,
    Flaws,
    Survey,
    grouped,
    having,
    literal,
    rows,
    skos,
    term,
    unique,
)

# Control, private and invisible characters, and the mark of a failed decoding.
# The joiners and direction marks, U+200C to U+200F, belong to ordinary spelling in many scripts.
_UNPRINTABLE = r"(?P<character>[^\P{C}\x{200C}-\x{200F}]|[\x{FFFD}\x{2028}\x{2029}])"
_JOINERS = set("\u200c\u200d\u200e\u200f")


def empty_labels(survey: Survey) -> Flaws:
    labels = survey.lookup.literals(*TITLES, *skos(*LABELS))
    empty = labels.filter(pc.equal(pc.utf8_trim_whitespace(labels["object"]), ""))
    ready = {
        uri: fixes.remove_empty(uri, role.removeprefix(SKOS), tag.lower())
        for uri, role, tag in rows(empty, "subject", "predicate", "language")
    }
    counts = Counter(empty["subject"].to_pylist())
    for uri, kinds in grouped(empty, ["subject"], "predicate"):
        message = f"{survey.name(uri)} has an empty {listed([term(k) for k in kinds])}."
        yield Flaw([uri], message, fix=ready[uri] if counts[uri] == 1 else None)


def missing_labels(survey: Survey) -> Flaws:
    bare = survey.concepts_without(survey.lookup.literals(SKOS + "prefLabel")["subject"])
    yield from survey.each(among(bare, survey.lookup.subjects), "has no preferred label")
    yield from survey.each(
        apart_from(bare, survey.lookup.subjects), "is linked to as a concept, but is not described"
    )
    untitled = apart_from(survey.schemes, survey.lookup.literals(*TITLES)["subject"].unique())
    yield from survey.each(untitled, "is a concept scheme with no label or title")


def unprintable_characters(survey: Survey) -> Flaws:
    labels = survey.concept_labels
    labels = unique(labels.filter(pc.match_substring_regex(labels["object"], _UNPRINTABLE)))
    labels = labels.append_column("found", pc.extract_regex(labels["object"], _UNPRINTABLE))
    columns = "subject", "predicate", "object", "language", "found"
    for uri, role, text, tag, found in rows(labels, *columns):
        code = f"U+{ord(found['character']):04X}"
        unseen = {c for c in text if unicodedata.category(c) in ("Cc", "Cf")} - _JOINERS
        yield Flaw(
            [uri],
            f"{survey.name(uri)} has the character {code} in its label {text!r}.",
            detail=f"{role} {literal(text, tag)}",
            fix=fixes.retype(uri, role.removeprefix(SKOS), text, tag, unseen),
        )


def overlapping_labels(survey: Survey) -> Flaws:
    labels = survey.concept_labels
    folded = pc.utf8_lower(pc.utf8_trim_whitespace(labels["object"]))
    labels = labels.select(["subject", "predicate", "language"])
    labels = labels.append_column("folded", folded).filter(pc.not_equal(folded, ""))
    keys = ["folded", "language"]
    preferred = labels.filter(pc.equal(labels["predicate"], SKOS + "prefLabel"))
    grave = {(text, tag) for text, tag, _ in grouped(preferred, keys, "subject", least=2)}
    for text, tag, uris in grouped(labels, keys, "subject", least=2):
        message = f"{survey.names(uris)} share the label {literal(text, tag)}."
        yield Flaw(uris, message, minor=(text, tag) not in grave, detail=literal(text, tag))


def language_tags(survey: Survey) -> Flaws:
    from langcodes import tag_is_valid

    texts = survey.lookup.literals(RDFS + "label", *skos(*LABELS, *NOTES))
    tags = texts["language"].unique().to_pylist()
    faulty = having(texts, "language", strings(t for t in tags if not t or not tag_is_valid(t)))
    # Some files carry a copy of SKOS's own ontology, which is not theirs to correct.
    faulty = faulty.filter(pc.invert(pc.starts_with(faulty["subject"], SKOS)))
    # A date or a number in a note has a datatype, and no language.
    faulty = faulty.filter(pc.match_substring_regex(faulty["datatype"], "#(langS|s)tring$"))
    fault = pc.if_else(
        pc.equal(faulty["language"], ""),
        "no language tag",
        pc.binary_join_element_wise('the unknown language tag "', faulty["language"], '"', ""),
    )
    kind = pc.replace_substring_regex(faulty["predicate"], ".*#", "")
    faulty = faulty.append_column("fault", pc.binary_join_element_wise(fault, kind, " on its "))
    for uri, faults in grouped(faulty, ["subject"], "fault"):
        yield Flaw([uri], f"{survey.name(uri)} has {listed(faults)}.", detail=" ".join(faults))


def incomplete_languages(survey: Survey) -> Flaws:
    used = _languages(survey.concept_labels)
    languages = sorted(used["language"].unique().to_pylist())
    uris, counts = used["subject"].value_counts().flatten()
    partly = having(used, "subject", uris.filter(pc.less(counts, len(languages))))
    for uri, own in grouped(partly, ["subject"], "language"):
        lacking = [code for code in languages if code not in own]
        message = f"{survey.name(uri)} has no label in {listed(lacking, last='or')}."
        yield Flaw([uri], message, detail=" ".join(lacking))


def no_common_language(survey: Survey) -> Flaws:
    used = _languages(survey.concept_labels)
    counts = used["language"].value_counts().to_pylist()
    if not counts:
        return
    best = min(counts, key=lambda row: (-row["counts"], row["values"]))["values"]
    covered = having(used, "language", strings([best]))["subject"].unique()
    if lacking := apart_from(used["subject"].unique(), covered).sort().to_pylist():
        yield Flaw(
            lacking,
            f"No language labels every concept. The nearest is {best}, which is missing from "
            f"{counted(len(lacking), 'concept')}: {survey.names(lacking)}.",
        )


def undocumented_concepts(survey: Survey) -> Flaws:
    noted = union(
        survey.lookup.literals(*skos(*NOTES))["subject"], survey.stated(*NOTES)["subject"]
    )
    return survey.each(survey.concepts_without(noted), "has no definition or note")


def _languages(labels: Statements) -> pa.Table:
    """Resources and the languages that label them. A region or script makes no new language."""
    tagged = labels.filter(pc.not_equal(labels["language"], ""))
    tags = tagged["language"].combine_chunks().dictionary_encode()
    languages = pc.replace_substring_regex(tags.dictionary, "[-_].*", "").take(tags.indices)
    return unique(pa.table({"subject": tagged["subject"], "language": languages}))
