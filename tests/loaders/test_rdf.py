import bz2
import codecs
import gzip
import io
import json
import lzma
import re
import socket
import zipfile

import pytest

from skoscope.errors import InputError, LimitError
from skoscope.loaders.rdf.reading import is_rdf, read_rdf
from skoscope.loaders.skos.interpreting import interpret
from skoscope.model.limits import MAX_RDF_BYTES
from skoscope.model.vocabulary import RDF

SKOS = "http://www.w3.org/2004/02/skos/core#"
DOOR = ("http://example.org/a", SKOS + "prefLabel", "Tür", RDF + "langString", "de")
SAMPLES = {
    "ttl": f'@prefix s: <{SKOS}> .\n<http://example.org/a>\n s:prefLabel "Tür"@de .\n',
    "nt": f'\n\n<http://example.org/a> <{SKOS}prefLabel> "Tür"@de .\n',
    "jsonld": f"""{{"@id": "http://example.org/a",
        "{SKOS}prefLabel":
        {{"@value": "Tür", "@language": "de"}}}}""",
    "rdf": f"""<r:RDF xmlns:r="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:s="{SKOS}">
        <r:Description r:about="http://example.org/a">
        <s:prefLabel xml:lang="de">Tür</s:prefLabel>
        </r:Description></r:RDF>""",
}


@pytest.mark.parametrize("syntax", SAMPLES)
@pytest.mark.parametrize(
    ("suffix", "save"), [("", bytes), (".gz", gzip.compress), ("", codecs.BOM_UTF8.__add__)]
)
def test_every_syntax_gives_the_same_statement(tmp_path, syntax, suffix, save):
    path = tmp_path / f"sample.{syntax}{suffix}"
    path.write_bytes(save(SAMPLES[syntax].encode()))
    (row,) = read_rdf(path).statements.to_pylist()
    assert (row["subject"], row["object"], row["language"]) == ("http://example.org/a", "Tür", "de")


@pytest.mark.parametrize("syntax", SAMPLES)
def test_a_syntax_error_names_file_and_line(tmp_path, syntax):
    path = tmp_path / f"broken.{syntax}"
    path.write_text(SAMPLES[syntax].replace("Tür", 'T"ü</r>'), encoding="utf-8")
    with pytest.raises(InputError, match=rf"broken\.{syntax}, line 3:"):
        read_rdf(path)


def test_a_download_that_was_cut_short_is_named(tmp_path):
    path = tmp_path / "sample.ttl.gz"
    path.write_bytes(gzip.compress(SAMPLES["ttl"].encode())[:-12])
    with pytest.raises(InputError, match="cut short"):
        read_rdf(path)


def read(folder, content, name):
    path = folder / name
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_rdf(path)


def rows(source):
    return sorted(tuple(row.values()) for row in source.statements.to_pylist())


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


SAVINGS = {
    ".bz2": lambda text, _: bz2.compress(text.encode()),
    ".xz": lambda text, _: lzma.compress(text.encode()),
    ".zip": lambda text, name: zipped({f"a/{name}": text, "README.md": "", "__MACOSX/._a": ""}),
    ".utf16": lambda text, _: text.replace("\n", "\r\n").encode("utf-16"),
}


@pytest.mark.parametrize("syntax", SAMPLES)
@pytest.mark.parametrize("saving", SAVINGS)
def test_packing_and_utf_16_change_nothing(tmp_path, syntax, saving):
    content = SAVINGS[saving](SAMPLES[syntax], f"sample.{syntax}")
    assert rows(read(tmp_path, content, f"sample{saving}")) == [DOOR]


@pytest.mark.parametrize("syntax", SAMPLES)
@pytest.mark.parametrize(
    "name", ["download", "a.txt", "a.skos", "a.ttl", "a.nt", "a.rdf", "a.json"]
)
def test_the_content_counts_for_more_than_the_name(tmp_path, syntax, name):
    assert rows(read(tmp_path, SAMPLES[syntax], name)) == [DOOR]
    assert is_rdf(tmp_path / name)


@pytest.mark.parametrize(
    "text", ["id,label\n1,a", "<http://example.org/a>\tTür", '{"text": "a"}', "<a b='c'/>", ""]
)
def test_other_files_are_not_taken_for_rdf(tmp_path, text):
    (tmp_path / "file").write_text(text, encoding="utf-8")
    assert not is_rdf(tmp_path / "file")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.n3", SAMPLES["ttl"]),
        ("a.trig", f"<urn:g> {{ {SAMPLES['nt']} }} <urn:h> {{ {SAMPLES['nt']} }}"),
        ("a.nq", SAMPLES["nt"].replace(" .", " <urn:g> .")),
        ("a.nt", SAMPLES["nt"].replace(" .", " <urn:g> .")),
    ],
)
def test_all_graphs_of_a_dataset_are_read_as_one(tmp_path, name, text):
    assert rows(read(tmp_path, text, name)) == [DOOR]


def test_rdf_xml_is_read_in_the_encoding_that_it_declares(tmp_path):
    text = "<?xml version='1.0' encoding='ISO-8859-1'?>\n" + SAMPLES["rdf"]
    assert rows(read(tmp_path, text.encode("latin-1"), "a.rdf")) == [DOOR]


@pytest.mark.parametrize(
    "entities",
    [
        '<!ENTITY ex "http://example.org/">',
        "\n <!ENTITY  ex\n 'http://example.org/' >\n <!-- it's <so> -->\n",
        "<!ENTITY host 'example.org'><!ENTITY ex 'http://&host;/'><!ENTITY q '\"&amp;>'>",
    ],
)
def test_entities_stand_for_namespaces(tmp_path, entities):
    body = SAMPLES["rdf"].replace("http://example.org/", "&ex;")
    assert rows(read(tmp_path, f"<!DOCTYPE r:RDF [{entities}]>{body}", "a.rdf")) == [DOOR]


@pytest.mark.parametrize(("given", "kept"), [("EN-gb", "en-GB"), ("zh_hant", "zh-Hant"), ("", "")])
def test_a_language_tag_gets_its_conventional_case(tmp_path, given, kept):
    ((*_, datatype, tag),) = rows(read(tmp_path, SAMPLES["rdf"].replace('"de"', f'"{given}"'), "a"))
    assert (tag, datatype.endswith("langString")) == (kept, bool(kept))


@pytest.mark.parametrize("syntax", SAMPLES)
def test_relative_and_faulty_iris_are_mended_with_a_warning(tmp_path, syntax):
    text = SAMPLES[syntax].replace("http://example.org/a", "a b%")
    source = read(tmp_path, text, f"a.{syntax}")
    assert rows(source)[0][0] == "https://relative.invalid/a%20b%25"
    assert ["relative IRI" in source.warnings[0], "a space" in source.warnings[1]] == [True, True]


LAUGHS = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))
DEEP = 100_000
REFUSED = {
    "ends too early": SAMPLES["rdf"].removesuffix("</r:Description></r:RDF>"),
    "line 3: this is not UTF-8": SAMPLES["ttl"].encode("latin-1"),
    "unknown encoding": "<?xml version='1.0' encoding='nope'?><a/>",
    "line 2: .*IRI": SAMPLES["ttl"].replace("/a>", "/a") + SAMPLES["nt"],
    "line 3: Line jumps": SAMPLES["ttl"].replace('r"', "r") + SAMPLES["nt"],
    "language tag": SAMPLES["rdf"].replace('"de"', '"in German"'),
    "is empty": "\n",
    "web page": "<!DOCTYPE html><html><body>Sign in</body></html>",
    "OWL/XML": '<?xml version="1.0"?>\n<Ontology xmlns="urn:o" ontologyIRI="urn:a"/>',
    "a.ttl and b.ttl. Unpack it": zipped({"a.ttl": "", "b.ttl": ""}),
    "cut short": zipped({"a.ttl": SAMPLES["ttl"]})[:-30],
    "with any nested in it": f'<!DOCTYPE r [<!ENTITY e0 "ha">{LAUGHS}]><r>&e12;</r>',
    "not declared before": '<!DOCTYPE r [<!ENTITY a "&a;">]><r>&a;</r>',
    "elements are nested": '<a b="c">' * DEEP + "</a>" * DEEP,
    "objects nested": '{"urn:p":' * DEEP + "1" + "}" * DEEP,
    "context nested": json.dumps({"@context": {f"t{n}": f"t{n + 1}:x" for n in range(20_000)}}),
    "triple terms": "<urn:a> <urn:p> " + "<<( <urn:a> <urn:p> " * DEEP + "1" + ")>>" * DEEP + ".",
    "RDF-star": "<urn:a> <urn:p> 1 {| <urn:q> 2 |} .",
    "16 MB": '<urn:a> <urn:p> "' + "x" * 17_000_000,
}


@pytest.mark.parametrize("cause", REFUSED)
def test_what_cannot_be_read_is_refused_with_its_cause(tmp_path, cause):
    with pytest.raises(InputError, match=cause):
        read(tmp_path, REFUSED[cause], "a.ttl")


def test_the_prefixes_of_rdf_xml_are_kept(tmp_path):
    text = SAMPLES["rdf"].replace("<r:RDF", '<r:RDF xmlns="urn:d" xmlns:odd="a b"')
    assert read(tmp_path, text, "a.rdf").prefixes == {"r": RDF, "s": SKOS}


def test_brackets_in_json_strings_are_not_nesting(tmp_path):
    label = '\\"' + "[{" * 500 + "\\"
    text = json.dumps([{"@id": "urn:a", "urn:p": label}, {"@id": "urn:b", "urn:p": label}])
    assert [row[2] for row in rows(read(tmp_path, text, "a.json"))] == [label, label]


def test_turtle_may_nest_without_limit(tmp_path):
    text = "<urn:a> <urn:p> " + "[ <urn:p> " * 3000 + "1" + "]" * 3000 + "."
    assert len(read(tmp_path, text, "a.ttl").statements) == 3001


def test_files_past_the_size_limits_are_refused(tmp_path):
    with pytest.raises(LimitError, match="250 times its size"):
        read(tmp_path, gzip.compress(b" " * 1_000_000) * 5000, "a.ttl.gz")
    with (tmp_path / "sparse.nt").open("wb") as file:
        file.truncate(MAX_RDF_BYTES + 1)
    with pytest.raises(LimitError, match="4,000,000,000 bytes"):
        read_rdf(tmp_path / "sparse.nt")


@pytest.fixture(params=["address", "file"])
def elsewhere(request, tmp_path):
    """Where a file may point. The test fails if the address is called."""
    if request.param == "file":
        (tmp_path / "other").write_text('{"@context": {}}', encoding="utf-8")
        yield (tmp_path / "other").as_uri()
        return
    with socket.create_server(("127.0.0.1", 0)) as server:
        yield f"http://127.0.0.1:{server.getsockname()[1]}/other"
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"@context": "URL", "@id": "urn:a"}', "remote context URL"),
        ('{"@context": [{}, {"@import": "URL"}]}', "remote context URL"),
        ('<!DOCTYPE r [<!ENTITY e SYSTEM "URL">]><r>&e;</r>', '"e" is external'),
        ('<!DOCTYPE r [<!ENTITY % e SYSTEM "URL"> %e;]><r/>', '"e" is external'),
    ],
)
def test_nothing_is_fetched(tmp_path, elsewhere, text, cause):
    with pytest.raises(InputError, match=re.escape(cause.replace("URL", elsewhere))):
        read(tmp_path, text.replace("URL", elsewhere), "a.rdf")


def test_imports_and_external_dtds_are_not_followed(tmp_path, elsewhere):
    imports = f'<o:imports xmlns:o="http://www.w3.org/2002/07/owl#" r:resource="{elsewhere}"/>'
    body = (
        SAMPLES["rdf"].replace("r:Description", "s:Concept").replace("<s:pref", imports + "<s:pref")
    )
    source = read(tmp_path, f'<!DOCTYPE r:RDF SYSTEM "{elsewhere}">{body}', "a.rdf")
    thesaurus, (warning,) = interpret(source.statements, "a.rdf")
    assert len(thesaurus) == 1
    assert f"owl:imports is not followed: {elsewhere}" in warning
