import pymarc
import pytest

from skoscope.errors import InputError


def record(number, *fields, status="n", kind="z"):
    made = pymarc.Record(leader=f"00000{status}{kind}  a2200000n  4500")
    made.add_field(pymarc.Field("001", data=number))
    for tag, *parts in (field.split("$") for field in ("040$bger", *fields)):
        made.add_field(pymarc.Field(tag, subfields=[pymarc.Subfield(p[0], p[1:]) for p in parts]))
    return made


RECORDS = [
    record("1", "150$aTiere", "550$wh$aVögel", "680$iAuch$aFische", "750$0http://example.org/a"),
    record("2", "150$aHunde$xZucht", "450$aKöter", "550$wg$aAlter Name$0(DE-1)1", "550$aKatzen"),
    record("3", "024$ahttp://example.org/birds$2uri", "150$aVögel", "550$aHunde$xZucht."),
    record("4", "150$aKöter", status="x"),
    record("5", "010$ash 85000005", "151$aTiere", "550$4obal$aTiere"),
]
BINARY = b"".join(each.as_marc() for each in RECORDS)
XML = [pymarc.record_to_xml(each, namespace=True) for each in RECORDS]
WRAPPED = b"".join(b"<record><metadata>%s</metadata></record>" % each for each in XML)
UNDECLARED = BINARY.replace(b"  a22", b"   22")
FORMS = {
    "plain.mrc": BINARY,
    "lines.mrc": BINARY.replace(b"\x1d", b"\x1d\r\n"),
    "undeclared.mrc": UNDECLARED,
    "marc8.mrc": UNDECLARED.replace("ö".encode(), b"\xe8o"),
    "plain.xml": b"<collection>%s</collection>" % b"\n".join(XML),
    "harvest.xml": b"<OAI-PMH><ListRecords>%s</ListRecords></OAI-PMH>" % WRAPPED,
}


@pytest.mark.parametrize("name", FORMS)
def test_authority_records_become_concepts(read, name):
    said = read(name, FORMS[name])
    assert {("2", "Hunde--Zucht@de"), ("birds", "Vögel@de")} < said["prefLabel"]
    assert said["altLabel"] == {("2", "Köter@de")}
    assert said["broader"] == {("2", "1"), ("sh85000005", "1")}
    assert said["narrower"] == {("1", "birds")}
    assert said["related"] == {("birds", "2")}
    assert said["scopeNote"] == {("1", "Auch Fische@de")}
    assert said["closeMatch"] == {("1", "a")}
    assert (said["deprecated"], said["isReplacedBy"]) == ({("4", "true")}, {("4", "2")})
    assert '"Katzen"' in said.warnings


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (BINARY[:-9], "record 5"),
        (BINARY.replace(b"Zucht", b"Zu\x1echt"), "record 2"),
        (record("1", "100$aSomeone", kind="a").as_marc(), "bibliographic"),
    ],
    ids=["cut short", "edited", "bibliographic"],
)
def test_a_fault_is_named(read, content, cause):
    with pytest.raises(InputError, match=cause):
        read("subjects.mrc", content)


def binary(*records):
    return b"".join(each.as_marc() for each in records)


def test_only_the_publishers_own_uri_is_the_identity(read):
    said = read(
        "a.mrc",
        binary(
            record("1", "024$ahttp://www.wikidata.org/entity/Q1$2uri", "150$aEins"),
            record("2", "024$ahttp://example.org/both$2uri", "150$aZwei"),
            record("3", "024$ahttp://example.org/both$2uri", "150$aDrei"),
            record("4", "010$ash 99000004", "024$ahttp://example.org/four", "150$aVier"),
            record(
                "5",
                "024$1http://viaf.org/viaf/77",
                "024$0http://d-nb.info/gnd/5-5",
                "035$a(DE-588)5-5",
                "150$aFünf",
            ),
        ),
    )
    assert {uri for uri, _ in said["prefLabel"]} == {"1", "2", "3", "sh99000004", "5-5"}
    assert {("1", "Q1"), ("2", "both"), ("3", "both"), ("5-5", "77")} < said["closeMatch"]


def test_qualifiers_sorting_marks_and_links_to_other_vocabularies(read):
    fields = [
        "150$aBank$gMöbel",
        "450$a\x98Die\x9c Sitzbank",
        "450$a<<Das>> Bänkchen",
        "750$aBenches$1http://example.org/x$4http://www.w3.org/2004/02/skos/core#broadMatch",
        "750$aBenches$0(DLC)sh 99000001$4EQ",
    ]
    said = read("a.mrc", binary(record("1", *fields)))
    assert said["prefLabel"] == {("1", "Bank (Möbel)@de")}
    assert said["altLabel"] == {("1", "Die Sitzbank@de"), ("1", "Das Bänkchen@de")}
    assert (said["broadMatch"], said["exactMatch"]) == ({("1", "x")}, {("1", "sh99000001")})


def test_classification_records_become_concepts_with_notations(read):
    places = [
        ["153$a1$c9$jVerkehr"],
        ["153$a2$e1$f9$jBoote", "753$aSchiffe", "680$iOhne$a3"],
        ["153$a21$e1$f9$hVerkehr$e2$hBoote$jKanus"],
        ["153$a22$hVerkehr$hBoote$jFlöße"],
        ["153$z1$a2$e0$jOrte"],
    ]
    said = read("a.mrc", binary(*(record(str(n), *f, kind="w") for n, f in enumerate(places))))
    assert {text for _, text in said["notation"]} == {"1-9", "2", "21", "22", "T1--2"}
    assert said["broader"] == {("2", "1-9"), ("21", "2"), ("22", "2")}
    assert (said["altLabel"], said["scopeNote"]) == ({("2", "Schiffe@de")}, {("2", "Ohne 3@de")})
    assert '"0"' in said.warnings
