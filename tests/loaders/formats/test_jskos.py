import json

import pytest

from skoscope.errors import InputError

EX = "http://example.org/"
ITEMS = [
    {
        "@context": "https://gbv.github.io/jskos/context.json",
        "uri": EX + "s",
        "prefLabel": {"en": "Vessels"},
        "topConcepts": [{"uri": EX + "a"}, None],
    },
    {
        "uri": EX + "a",
        "notation": ["1"],
        "prefLabel": {"en": "Boats", "DE": "Boote", "-": ""},
        "altLabel": {"en": ["Craft", None]},
        "narrower": [{"uri": EX + "b", "prefLabel": {"en": "Stale"}}, None],
        "broader": [],
    },
    {
        "uri": EX + "b",
        "prefLabel": {"en": "Canoes"},
        "narrower": [{"uri": EX + "c", "prefLabel": {"en": "Kayaks"}, "narrower": [None]}],
        "mappings": [
            {
                "from": {"memberSet": [{"uri": EX + "b"}]},
                "to": {"memberSet": [{"uri": "http://other.example/x"}]},
                "type": ["http://www.w3.org/2004/02/skos/core#closeMatch"],
            }
        ],
    },
    {"notation": ["9"], "prefLabel": {"und": "Punts"}, "ancestors": [{"uri": EX + "a"}]},
    {"uri": EX + "old", "deprecated": True, "replacedBy": [{"uri": EX + "b"}]},
]
LINES = "\n".join(map(json.dumps, ITEMS))
FORMS = {
    "list.json": json.dumps(ITEMS, indent=1),
    "one line.json": json.dumps(ITEMS),
    "lines.ndjson": LINES,
    "lines.json": "\ufeff" + LINES.replace("\n", "\r\n\r\n"),
    "no context.txt": LINES.replace('"@context": "https://gbv.github.io/jskos/context.json",', ""),
    "scheme.jsonld": json.dumps({**ITEMS[0], "concepts": ITEMS[1:]}, indent=1),
}


@pytest.mark.parametrize("name", FORMS)
def test_concepts_are_read_in_every_form(read, name):
    said = read(name, FORMS[name])
    assert said["prefLabel"] == {
        *[("s", "Vessels@en"), ("a", "Boats@en"), ("a", "Boote@de")],
        *[("b", "Canoes@en"), ("c", "Kayaks@en"), ("9", "Punts")],
    }
    assert {uri for uri, kind in said["type"] if kind == "Concept"} == {"a", "b", "c", "9", "old"}
    assert said["altLabel"] == {("a", "Craft@en")}
    assert (said["narrower"], said["broader"]) == ({("a", "b"), ("b", "c")}, {("9", "a")})
    assert said["closeMatch"] == {("b", "x")}
    assert (said["deprecated"], said["isReplacedBy"]) == ({("old", "true")}, {("old", "b")})


def test_json_ld_with_the_same_field_names_is_not_taken_for_it(read):
    context = {"prefLabel": EX + "name"}
    said = read("a.json", json.dumps({"@context": context, "@id": EX + "a", "prefLabel": "A"}))
    assert said["name"] == {("a", "A")}


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.ndjson", LINES[:-5], "line 5"),
        ("a.json", FORMS["list.json"][:-9], "line"),
        ("a.jsonl", '{"id": 1, "text": "A story"}', "corpus"),
    ],
    ids=["lines cut short", "list cut short", "documents"],
)
def test_a_fault_is_named(read, name, content, cause):
    with pytest.raises(InputError, match=cause):
        read(name, content)
