"""SSSOM, SKOS, the Alignment format and plain tables of mappings."""

import io
from xml.etree import ElementTree

import pytest
import rdflib
from hypothesis import given, settings
from hypothesis import strategies as st

from skoscope.errors import InputError
from skoscope.loaders.lookup import Lookup
from skoscope.loaders.mappings import read_mappings
from skoscope.loaders.mappings.alignment_format import write_alignment
from skoscope.loaders.mappings.skos import mapping_statements
from skoscope.loaders.writers.sssom import write_sssom
from skoscope.loaders.writers.turtle import write_turtle
from skoscope.model.mappings import ConceptMapping, ReferenceScores
from skoscope.model.statements import SCHEMA
from skoscope.model.thesaurus import MAPPINGS, Concept

A, B = "http://a.example/", "http://b.example/x#"
DOG_BELOW_MAMMAL = (A + "dog", "broadMatch", B + "mammal")
BLOCK = f"#curie_map:\n#  a: {A}\n#  b: '{B}'\n#comment: one, two; three\n"
HEADER = "subject_id\tpredicate_id\tobject_id\tconfidence\tpredicate_modifier\n"
NO_THESAURUS = Lookup(SCHEMA.empty_table())
WRITERS = {
    "m.sssom.tsv": lambda found, stream: write_sssom(found, {"no": A}, NO_THESAURUS, stream),
    "m.rdf": write_alignment,
    "m.ttl": lambda found, stream: write_turtle(mapping_statements(found), {"no": A}, stream),
}


def cells(*rows):
    body = "".join(
        f'<map><Cell cid="1"><entity1 rdf:resource="{a}"/><entity2 rdf:resource="{b}"/>'
        f"<relation>{relation}</relation></Cell></map>"
        for a, relation, b in rows
    )
    return (
        '<rdf:RDF xmlns="http://knowledgeweb.semanticweb.org/heterogeneity/alignment" '
        f'xmlns:rdf="{rdflib.RDF}"><Alignment>{body}</Alignment></rdf:RDF>'
    )


def written(name, mappings):
    WRITERS[name](mappings, stream := io.BytesIO())
    return stream.getvalue().decode()


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    folder = tmp_path_factory.mktemp("mappings")

    def read(name, text):
        (folder / name).write_text(text, encoding="utf-8")
        return read_mappings(folder / name)

    return read


uris = st.builds(
    str.__add__,
    st.sampled_from([A, B, "urn:x:", "https://c.example/ark:/1/", "https://d.example/?a=1&b="]),
    st.text("ab1-_.:/,;'é語", min_size=1, max_size=5),
)
labels = st.text('ab ="#,;@é', max_size=6).map(lambda text: " ".join(text.split()))
concepts = st.builds(Concept, uris, labels)
scores = st.none() | st.integers(0, 1000).map(lambda n: n / 1000)
mapping_sets = st.lists(
    st.builds(ConceptMapping, concepts, concepts, st.sampled_from(MAPPINGS), scores),
    min_size=1,
    max_size=6,
    unique_by=lambda each: each.triple,
)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(mappings=mapping_sets)
def test_what_is_written_is_read_again(read, mappings):
    sssom, alignment, skos = (read(name, written(name, mappings)).mappings for name in WRITERS)
    assert sssom == mappings
    expected = [(each.triple, 1 if each.score is None else each.score) for each in mappings]
    assert [(each.triple, each.score) for each in alignment] == expected
    assert {each.triple for each in skos} == {each.triple for each in mappings}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.rdf", cells((A + "dog", "&lt;", B + "mammal"))),
        ("a.txt", cells((A + "dog", rdflib.SKOS.broadMatch, B + "mammal"))),
        ("a.ttl", f"<{A}dog> <{rdflib.SKOS.broadMatch}> <{B}mammal> ."),
        ("a.sssom.tsv", BLOCK + HEADER + "a:dog\tskos:broadMatch\tb:mammal\t0,9\t\n"),
        ("a.sssom", BLOCK + HEADER + "a:dog\trdfs:subClassOf\tb:mammal\n"),
        ("a.tsv", f"{A}dog\tskos:broadMatch\t{B}mammal\n"),
        ("a.csv", f"source,target,relation\n{A}dog,{B}mammal,<\n"),
    ],
    ids=range(7),
)
def test_the_second_concept_of_a_broad_match_is_the_broader_one(read, name, text):
    assert [each.triple for each in read(name, text).mappings] == [DOG_BELOW_MAMMAL]


def test_the_alignment_format_is_rdf_in_which_the_narrower_concept_is_the_lesser():
    mapping = ConceptMapping.between(*DOG_BELOW_MAMMAL)
    text = written("m.rdf", [mapping, mapping.turned()])
    relations = ElementTree.fromstring(text).findall(".//{*}relation")
    assert [each.text for each in relations] == ["<", ">"]
    assert rdflib.URIRef(A + "dog") in set(rdflib.Graph().parse(data=text, format="xml").objects())


def test_what_is_no_mapping_of_skos_is_left_out_and_counted(read):
    rows = [
        "a:1\tskos:exactMatch\tb:1\t\tNot",
        "a:2\tskos:exactMatch\tsssom:NoTermFound",
        "a:3\towl:disjointWith\tb:3",
        "a:4\towl:equivalentClass\tb:4",
    ]
    found = read("b.sssom.tsv", BLOCK + HEADER + "\n".join(rows))
    assert [each.triple for each in found.mappings] == [(A + "4", "exactMatch", B + "4")]
    assert [warning.startswith("Left out 1 mapping") for warning in found.warnings] == [True] * 3


def test_the_metadata_may_be_in_a_file_beside_it(tmp_path):
    (tmp_path / "m.sssom.yml").write_text(f"curie_map: {{a: '{A}', b: '{B}'}}\n")
    (tmp_path / "m.sssom.tsv").write_text(HEADER + "a:dog\tskos:broadMatch\tb:mammal\n")
    assert read_mappings(tmp_path / "m.sssom.tsv").mappings[0].triple == DOG_BELOW_MAMMAL


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("c.tsv", BLOCK + HEADER + "a:1\tskos:exactMatch\tc:1", 'line 6: "c:1" has no prefix'),
        ("c.tsv", BLOCK + HEADER + "a:1\tskos:exactMatch\tb:1\thigh", '"high" is no confidence'),
        ("c.tsv", "#curie_map: [a]\n" + HEADER + "a:1\t=\ta:2", "curie_map of .* cannot be read"),
        ("c.tsv", "subject_id\tpredicate_id\na:1\t=", "no object_id column"),
        ("c.rdf", cells(DOG_BELOW_MAMMAL)[:-12], "ends too early"),
        ("c.rdf", cells((A, "%", B)), 'has no mapping. .* "%"'),
    ],
    ids=range(6),
)
def test_a_fault_is_named(read, name, text, cause):
    with pytest.raises(InputError, match=cause):
        read(name, text)


def test_only_exact_matches_are_scored_in_either_direction():
    def mappings(*triples):
        return [ConceptMapping.between(a, f"{how}Match", b) for a, how, b in triples]

    found = mappings(("a", "exact", "1"), ("b", "exact", "3"), ("c", "close", "3"))
    reference = mappings(*((n, "exact", c) for n, c in ("1a", "2b", "3c")), ("3", "broad", "b"))
    assert ReferenceScores.of(found, reference) == ReferenceScores(1 / 2, 1 / 3, 2 / 5, 2, 3, 1)
