import difflib
import gzip
import random
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rdflib.compare import isomorphic

import skoscope
from skoscope.errors import InputError
from skoscope.loaders.rdf.reading import read_rdf
from skoscope.loaders.writers.jsonld import write_jsonld
from skoscope.loaders.writers.rdfxml import write_rdfxml
from skoscope.loaders.writers.turtle import write_ntriples, write_turtle
from skoscope.model.statements import statements_of
from skoscope.model.vocabulary import RDF, XSD
from tests.service.thesauri.graphs import SYNTAXES, parsed, triples
from tests.support import ANIMALS, EX, turtle_file, turtle_of, workspace_of

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning:rdflib")

RICH = r"""
@prefix xl: <http://www.w3.org/2008/05/skos-xl#> .
@prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
@prefix rdf: <http://www.w3.org/1999/02/22-rdf-syntax-ns#> .
@prefix urn: <http://example.org/like-a-scheme/> .
@prefix obo: <http://example.org/obo/PATO_> .
:zoo a skos:ConceptScheme ; :sameAs <urn:isbn:1>, urn:x, obo:1, <http://example.org/?a=1&b=2> .
:dog a skos:Concept, :Animal, "not a class" ; :legs "007"^^xsd:integer, "1.50"^^xsd:decimal ;
    skos:prefLabel "dog"@en-GB, "Hund"@de, "canis" ; xl:altLabel :hound, :textless ;
    skos:note [ rdf:value "a <note> & \"more\""@en ; :by [ :name "A" ] ], [] ;
    <http://other.example/größe> "1"^^xsd:boolean ; skos:related _:shared .
:hound a xl:Label ; xl:literalForm "hound"@en .
:textless a xl:Label .
<http://example.org/cat.> a skos:Concept ; skos:broader :dog ; :see _:shared .
_:shared :name "shared" .
:pets a skos:OrderedCollection ; skos:memberList ( :dog ( "x" ) [ :name "B" ] :dog ) ; :no () .
:odd :list [ rdf:first 1 ; rdf:rest [ rdf:first 2 ; rdf:rest rdf:nil ; :name "annotated" ] ] .
:odd :list [ rdf:first 3 ; rdf:rest "http://www.w3.org/1999/02/22-rdf-syntax-ns#nil" ] .
:deep :p [ :p [ :p [ :p [ :p [ :p [ :p [ :p [ :p [ :p [ :p "bottom" ] ] ] ] ] ] ] ] ] ] .
_:one :next _:two . _:two :next _:one . [] :name "unused" .
"""


@pytest.fixture(scope="module")
def rich(tmp_path_factory):
    source = turtle_file(tmp_path_factory.mktemp("rich"), RICH)
    with skoscope.Workspace() as workspace:
        workspace.load(source, categories=[EX + "Animal"])
        yield workspace, source


def exported(workspace, path, **options):
    workspace.export(path, **options)
    return path.read_text(encoding="utf-8")


@pytest.mark.parametrize("syntax", SYNTAXES)
def test_an_export_is_the_input_without_settings_and_makes_no_revision(rich, syntax, tmp_path):
    workspace, source = rich
    out = tmp_path / f"thesaurus.{syntax}"
    text = exported(workspace, out)
    assert isomorphic(parsed(out), parsed(source))
    assert triples(parsed(out)) == triples(parsed(source))
    assert "007" in text and "en-GB" in text and "urn:skoscope" not in text
    again = workspace.load(out)
    assert (again.revision, again.added, again.removed) == (1, 0, 0)


def test_the_rdflib_graph_keeps_lexical_forms_and_prefixes(rich):
    workspace, source = rich
    graph = workspace.to_rdflib()
    assert triples(graph) == triples(parsed(source))
    assert graph.qname("http://www.w3.org/2008/05/skos-xl#Label") == "xl:Label"


def test_turtle_reads_as_a_person_would_write_it(tmp_path):
    turtle = """:a :made "2020" ; skos:note [ rdfs:label "n" ] ; skos:altLabel "A"@en ;
        skos:prefLabel "a"@en ; a skos:Concept ; :list ( :z :a ) . :z a skos:ConceptScheme ."""
    with workspace_of(turtle) as workspace:
        body = exported(workspace, tmp_path / "a.ttl").split("\n\n", 1)[1]
    assert body.splitlines() == [
        ":z",
        "    a skos:ConceptScheme .",
        "",
        ":a",
        "    a skos:Concept ;",
        '    skos:prefLabel "a"@en ;',
        '    skos:altLabel "A"@en ;',
        "    :list (",
        "        :z",
        "        :a",
        "    ) ;",
        '    :made "2020" ;',
        "    skos:note [",
        '        rdfs:label "n"',
        "    ] .",
    ]


def test_the_bytes_do_not_depend_on_the_inputs_order_or_syntax(rich, tmp_path):
    graph, outputs = parsed(rich[1]), set()
    for seed in range(2):
        lines = graph.serialize(format="nt").splitlines(keepends=True)
        random.Random(seed).shuffle(lines)
        (tmp_path / f"{seed}.nt").write_text("".join(lines), encoding="utf-8")
    for source in tmp_path / "0.nt", tmp_path / "1.nt":
        with skoscope.Workspace() as workspace:
            workspace.load(source)
            outputs.add(tuple(exported(workspace, tmp_path / f"out.{s}") for s in SYNTAXES))
    [texts] = outputs
    assert exported(rich[0], tmp_path / "from-turtle.nt") in texts


@pytest.mark.parametrize("syntax", SYNTAXES)
def test_one_changed_label_changes_one_line(syntax, tmp_path):
    with workspace_of(RICH) as workspace:
        workspace.load(turtle_file(tmp_path, RICH.replace('"Hund"', '"Haushund"')))
        old, new = (
            exported(workspace, tmp_path / f"out.{syntax}", revision=number).splitlines()
            for number in (1, 2)
        )
    removed, added = (line for line in difflib.ndiff(old, new) if line[0] in "+-")
    assert "Hund" in removed and "Haushund" in added


def test_a_packed_export_has_neither_time_nor_name(rich, tmp_path):
    plain = exported(rich[0], tmp_path / "a.ttl")
    rich[0].export(tmp_path / "A.TTL.GZ")
    packed = (tmp_path / "A.TTL.GZ").read_bytes()
    assert gzip.decompress(packed).decode() == plain
    assert packed[3:8] == bytes(5)


@pytest.mark.parametrize("syntax", SYNTAXES)
def test_relative_iris_and_spaces_export_without_a_local_path(syntax, tmp_path):
    out = tmp_path / f"thesaurus.{syntax}"
    with workspace_of(f"<dog> a skos:Concept . <{EX}big dog> skos:broader <dog> .") as workspace:
        assert tempfile.gettempdir() not in exported(workspace, out)
        assert workspace.load(out).revision == 1
    subjects = {str(subject) for subject in parsed(out).subjects()}
    assert subjects == {"https://relative.invalid/dog", EX + "big%20dog"}


@pytest.mark.parametrize(
    ("statement", "cause"),
    [
        (r':dog skos:note "bell \u0007" .', "control character"),
        (':dog <http://example.org/1> "x" .', "cannot name an element"),
        (f':dog <{RDF}li> "x" .', "cannot name an element"),
    ],
)
def test_what_xml_cannot_express_leaves_the_old_file(statement, cause, tmp_path):
    out = tmp_path / "old.rdf"
    out.write_text("old")
    with workspace_of(turtle_of(ANIMALS) + statement) as workspace:
        with pytest.raises(InputError, match=f"{EX}dog.*{cause}.*Turtle"):
            workspace.export(out)
        assert (list(tmp_path.iterdir()), out.read_text()) == ([out], "old")
        workspace.export(tmp_path / "thesaurus.ttl")
        assert workspace.load(tmp_path / "thesaurus.ttl").revision == 1


AWKWARD = ["\\", '"', "'", "\n", "\r", "\t", " ", "<", "&amp;", "]]>", "_:b", "\\u0041", "\x85"]
texts = st.lists(
    st.sampled_from([*AWKWARD, "\u2028", "\ufeff", "e\u0301", "😀", '"""', "@id", "a"]), max_size=4
).map("".join)
kinds = st.sampled_from([(XSD + "string", ""), (RDF + "langString", "en"), (EX + "type", "")])


WRITERS = write_turtle, write_rdfxml, write_ntriples, write_jsonld


@settings(max_examples=20)
@given(st.lists(st.tuples(texts, kinds), min_size=8, max_size=20, unique=True))
def test_awkward_literals_survive_every_syntax(literals):
    rows = [(EX + "c", EX + "note", text, *kind) for text, kind in literals]
    expected = {(text, tag or datatype) for text, (datatype, tag) in literals}
    with tempfile.TemporaryDirectory() as folder:
        for syntax, write in zip(SYNTAXES, WRITERS, strict=True):
            with (out := Path(folder, f"out.{syntax}")).open("wb") as stream:
                write(statements_of(rows), {}, stream)
            theirs = {
                (str(value), str(value.language or value.datatype or XSD + "string"))
                for value in parsed(out).objects()
            }
            assert theirs == expected, syntax
            ours = read_rdf(out).statements.to_pylist()
            assert {tuple(row.values()) for row in ours} == set(rows), syntax


def test_a_published_thesaurus_comes_back_whole(data, tmp_path):
    source = data / "thesauri" / "yso-archaeology.ttl"
    expected = triples(parsed(source))
    with skoscope.Workspace() as workspace:
        workspace.load(source, name="thesaurus")
        for syntax in SYNTAXES:
            workspace.export(out := tmp_path / f"thesaurus.{syntax}.gz")
            assert triples(parsed(out)) == expected, syntax
            assert workspace.load(out).revision == 1, syntax


def test_the_command_writes_by_the_extension_and_refuses_others(run, tmp_path):
    run("load", turtle_file(tmp_path, turtle_of(ANIMALS)))
    result = run("export", "--out", "out.nt", "--format", "json").json
    assert (result["format"], result["statements"]) == ("N-Triples", 26)
    assert len(parsed(tmp_path / "out.nt")) == 26
    for arguments, cause in (
        (["out.pdf"], "must end in .ttl"),
        (["out.ttl.zip"], "must end in .ttl"),
        (["nowhere/out.ttl"], "folder that exists"),
        (["out.ttl", "--language", "en"], "every language"),
        (["out.txt", "--language", "fi"], "Choose en"),
        (["out.sssom.tsv"], "no mapping"),
        (["out.ttl", "--revision", "7"], "revision"),
    ):
        outcome = run("export", "--out", *arguments)
        assert outcome.status != 0 and cause in outcome.err
        assert not (tmp_path / arguments[0]).exists()
