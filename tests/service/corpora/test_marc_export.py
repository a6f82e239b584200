"""Subjects into MARC records. pymarc writes the records and reads the results."""

import io
import re

import pymarc
import pytest

from skoscope.errors import ConflictError, InputError
from tests.support import workspace_of

GND = "https://d-nb.info/gnd/"
THESAURUS = f"""
<{GND}1-1> a skos:Concept ; skos:prefLabel "Öl"@de .
<{GND}2-2> a skos:Concept ; skos:prefLabel "Bank (Möbel)"@de ; skos:altLabel "Sitzbank"@de .
<{GND}3-3> a skos:Concept, <https://d-nb.info/standards/elementset/gnd#Country> ;
    skos:prefLabel "Polen"@de .
<{GND}4-4> a skos:Concept ; skos:prefLabel "α & <Łódź>"@de ; skos:altLabel "Wolle"@de .
"""


def record(number, title, *fields):
    made = pymarc.Record(leader="00000nam a2200000 a 4500")
    if number:
        made.add_field(pymarc.Field("001", data=number))
    for tag, indicators, *parts in [("245", "10", "a" + title), *fields, ("700", "1 ", "aN.")]:
        subfields = [pymarc.Subfield(part[0], part[1:]) for part in parts]
        made.add_field(pymarc.Field(tag, pymarc.Indicators(*indicators), subfields))
    return made


RECORDS = [
    record("r1", "Öl in Polen", ("082", "04", "87\\p", "a553")),
    record("r2", "Die Sitzbank mit Öl", ("650", " 7", "aErdöl", "0(DE-588)1-1", "2gnd")),
    record("r3", "Wolle und Öl", ("650", " 7", "aÖl", "2gnd")),
    record("r4", "Polen", ("653", "  ", "aPolen")),
]


def binary(records):
    return b"".join(each.as_marc() for each in records)


def as_xml(records):
    return b"<collection>%s</collection>" % b"".join(map(pymarc.record_to_xml, records))


def read(path):
    if path.suffix == ".xml":
        return pymarc.parse_xml_to_array(str(path))
    return list(pymarc.MARCReader(io.BytesIO(path.read_bytes())))


def lines(one, *tags):
    return [re.sub(r"\$d\d{8}", "$dDATE", str(field)) for field in one.get_fields(*tags)]


@pytest.fixture(scope="module")
def catalogue(tmp_path_factory):
    file = tmp_path_factory.mktemp("marc") / "c.mrc"
    file.write_bytes(binary(RECORDS))
    with workspace_of(THESAURUS) as workspace:
        workspace.add_corpus(file, language="de")
        workspace.index("c")
        yield workspace


@pytest.mark.parametrize(("kind", "spell"), [("mrc", binary), ("xml", as_xml)])
def test_records_get_what_they_lack_once_and_keep_the_rest(catalogue, write, kind, spell):
    given = [*RECORDS, record("other", "Öl")]
    source, out, again = (
        write(f"in.{kind}", spell(given)),
        *(write(n + kind, "") for n in ("a.", "b.")),
    )
    result = catalogue.export_marc("c/auto", source, out, agency="XX-1")
    assert (result.subjects_added, result.subjects_present, result.records_not_in_set) == (5, 2, 1)
    assert result.warnings == ()
    written = read(out)
    assert lines(written[1], "650", "883") == [
        r"=650  \7$aErdöl$0(DE-588)1-1$2gnd",
        rf"=650  \7$81\p$aBank$gMöbel$0(DE-588)2-2$0{GND}2-2$2gnd",
        r"=883  0\$81\p$aSkoscope: found by the labels of thesaurus$dDATE$qXX-1",
    ]
    tags = [field.tag for field in written[0].fields]
    assert tags == ["001", "245", "650", "651", "082", "700", "883", "883"]
    assert {field["8"] for field in written[0].get_fields("650", "651")} == {"8\\p", "9\\p"}
    for before, after in zip(given, written, strict=True):
        after.fields = [
            f for f in after.fields if f.tag == "082" or f.control_field or "8" not in f
        ]
        assert after.as_marc() == before.as_marc()
    assert catalogue.export_marc("c/auto", out, again).subjects_added == 0
    assert again.read_bytes() == out.read_bytes()
    catalogue.add_corpus(out, name=kind)
    back = catalogue.evaluate(f"{kind}/manual", reference="manual").documents
    assert back == 4
    for name in "r1", "r2", "r3", "r4":
        sides = (catalogue.document(corpus, name).annotations for corpus in ("c", kind))
        assert {each.uri for each in next(sides)} == {each.uri for each in next(sides)}


def test_a_marc8_record_keeps_its_bytes_and_gets_marc8(catalogue, write):
    raw = bytearray(record("r3", "Wolle und XOl").as_marc().replace(b"XO", b"\xe8O"))
    raw[9:10] = b" "
    out = write("out.mrc", "")
    catalogue.export_marc("c/auto", write("in.mrc", b"\n" + raw + b"\r\n"), out)
    written = out.read_bytes()
    assert written[:1] + written[-2:] + written[10:11] == b"\n\r\n "
    assert b"\x1faWolle und \xe8Ol\x1e" in written
    assert b"\x1fa\xe8Ol\x1f0" in written
    assert b"\x1fa&#x03B1; & <\xa1\xe2od\xe2z>\x1f0" in written
    assert "Öl" in [field["a"] for field in pymarc.Record(written.strip()).get_fields("650")]


@pytest.mark.parametrize("encoding", ["UTF-8", "ISO-8859-1", "UTF-16"])
def test_marcxml_keeps_its_envelope_layout_and_encoding(catalogue, write, encoding):
    before = f"""<?xml version='1.0' encoding='{encoding}'?>
<OAI-PMH><!-- Größe --><record><metadata>
  <m:record xmlns:m='http://www.loc.gov/MARC21/slim'>
    <m:controlfield tag='001'>r3</m:controlfield>
    <m:datafield tag='245' ind1='1' ind2='0'>
      <m:subfield code='a'>Wolle und &#214;l</m:subfield>
    </m:datafield>
"""
    added = f"""    <m:datafield tag="650" ind1=" " ind2="7">
      <m:subfield code="a">Öl</m:subfield>
      <m:subfield code="0">(DE-588)1-1</m:subfield>
      <m:subfield code="0">{GND}1-1</m:subfield>
      <m:subfield code="2">gnd</m:subfield>
    </m:datafield>
"""
    after, out = "  </m:record>\n</metadata></record></OAI-PMH>\n", write("out.xml", "")
    catalogue.export_marc("c/manual", write("in.xml", (before + after).encode(encoding)), out)
    assert out.read_bytes() == (before + added + after).encode(encoding)


def test_a_record_that_would_be_too_long_is_copied_and_named(catalogue, write):
    long = record("r4", "Polen", *[("500", "  ", "a" + "x" * 9_060)] * 11)
    assert 99_900 < len(long.as_marc()) <= 99_999
    out = write("out.mrc", "")
    result = catalogue.export_marc("c/auto", write("in.mrc", binary([long, RECORDS[0]])), out)
    assert (result.records_too_long, result.records_changed) == (1, 1)
    assert "99,999 bytes" in result.warnings[0]
    assert out.read_bytes().startswith(long.as_marc())


def test_a_record_without_an_id_is_known_by_its_text_and_not_by_its_place(write):
    records = [record("", "Ein Land", ("500", "  ", "ax")), record("", "Wolle")]
    with workspace_of(':w a skos:Concept ; skos:prefLabel "Wolle"@de .') as workspace:
        workspace.add_corpus(write("c.mrc", binary(records)), language="de")
        workspace.add_annotations([("2", "Wolle", 0.75)], name="c/tool")
        turned, out = write("turned.mrc", binary(records[::-1])), write("out.mrc", "")
        assert "indicator is 4" in workspace.export_marc("c/tool", turned, out).warnings[0]
        first, second = read(out)
        assert lines(first, "650") == [r"=650  \4$81\p$aWolle$0http://example.org/w"]
        assert (first["883"]["c"], lines(second, "650")) == ("0.75", [])
        workspace.export_marc("c/tool", turned, out, source="mesh", tag="655")
        assert lines(read(out)[0], "655") == [r"=655  \2$81\p$aWolle$0http://example.org/w"]


def test_the_input_is_never_overwritten_and_a_wrong_file_writes_nothing(catalogue, write, tmp_path):
    source = write("in.mrc", binary(RECORDS))
    with pytest.raises(ConflictError, match="would be overwritten"):
        catalogue.export_marc("c/auto", source, source)
    wrong = {
        "No record of": write("other.mrc", binary([record("x", "Öl")])),
        "has no MARC 21": write("table.csv", "id,text\n"),
        "not a whole ISO 2709": write("cut.mrc", binary(RECORDS)[:-9]),
    }
    for message, file in wrong.items():
        with pytest.raises(InputError, match=message):
            catalogue.export_marc("c/auto", file, tmp_path / "out.mrc")
    assert not (tmp_path / "out.mrc").exists()
