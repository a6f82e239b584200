"""The reconciliation service as OpenRefine uses it, with awkward names and URIs."""

import json
from urllib.parse import quote

import pytest

import skoscope
from tests.service_thread import serving
from tests.support import turtle_file

NAMES = "työ", "a b&c#d%e+f"
ONE_NAMESPACE = [
    "http://farm.example/terms#" + name for name in ("crop", "hay", "säde", "a&b+c%20")
]
SEVERAL = [
    "http://a.example/x#1",
    "http://b.example/x#1",
    "http://c.example/?a=1&b=2+3",
    "urn:d%23",
]
THESAURI = dict(zip(NAMES, (ONE_NAMESPACE, SEVERAL), strict=True))
LABELS = "Crop", "Hay", "Ray", "Mixture"


@pytest.fixture(scope="module")
def farm(tmp_path_factory):
    folder = tmp_path_factory.mktemp("openrefine")
    with skoscope.Workspace(folder / "ws") as workspace:
        for name, uris in THESAURI.items():
            lines = [
                f'<{uri}> a skos:Concept ; skos:prefLabel "{label}"@en .'
                for uri, label in zip(uris, LABELS, strict=True)
            ]
            lines += [f"<{uri}> skos:broader <{uris[0]}> ." for uri in uris[1:]]
            workspace.load(turtle_file(folder, "\n".join(lines)), name=name)
    with serving(folder / "ws", public="thesauri") as service:
        yield service.anonymous().http


def as_openrefine(template, id):
    """It fills in the id, and then calls JavaScript's `encodeURI` on the whole."""
    return quote(template.replace("{{id}}", id), safe=";,/?:@&=+$!*'()#")


def as_a_component(template, id):
    return template.replace("{{id}}", quote(id, safe=""))


def post(farm, name, **form):
    form = {key: json.dumps(value) for key, value in form.items()}
    return farm.post(f"/reconcile/{quote(name, safe='')}", data=form).raise_for_status().json()


def best(farm, name, **query):
    return post(farm, name, queries={"q": query})["q"]["result"][0]


@pytest.mark.parametrize("filled", [as_openrefine, as_a_component])
@pytest.mark.parametrize("name", NAMES)
def test_the_preview_and_the_link_of_each_candidate_show_that_concept(farm, name, filled):
    manifest = farm.get(f"/reconcile/{quote(name, safe='')}/en").json()
    for label in LABELS:
        id = best(farm, name, query=label)["id"]
        for part in "preview", "view":
            address = filled(manifest[part]["url"], id)
            page = farm.get(address, headers={"Accept": "text/html"}, follow_redirects=True)
            assert f"<title>{label}" in page.raise_for_status().text


def test_a_name_is_escaped_once(farm):
    manifest = farm.get("/reconcile/työ").json()
    id = best(farm, "työ", query="Hay")["id"]
    assert as_openrefine(manifest["view"]["url"], id).endswith("/reconcile/ty%C3%B6/view?id=hay")
    assert manifest["identifierSpace"] + id == ONE_NAMESPACE[1]


@pytest.mark.parametrize("name", NAMES)
def test_ids_and_whole_uris_serve_as_types_and_values_and_for_new_columns(farm, name):
    uris = THESAURI[name]
    top, hay = (best(farm, name, query=label)["id"] for label in LABELS[:2])
    for given in top, uris[0]:
        broader = [{"pid": "broader", "v": {"id": given, "name": "Crop"}}]
        assert best(farm, name, query="Hay", type=given, properties=broader)["id"] == hay
    columns = [{"id": "uri"}, {"id": "broader"}]
    rows = post(farm, name, extend={"ids": [hay, uris[1]], "properties": columns})["rows"]
    row = {"uri": [{"str": uris[1]}], "broader": [{"id": top, "name": "Crop"}]}
    assert rows == {hay: row, uris[1]: row}


def test_a_long_cell_finds_nothing_and_fails_no_other(farm):
    def having(value):
        return {"query": "Hay", "properties": [{"pid": "broader", "v": value}]}

    queries = {
        "value": having("x" * 50_000),
        "values": having([*map(str, range(500)), "Crop"]),
        "cell": {"query": "Hay " * 5_000, "properties": having("Crop")["properties"]},
        "plain": {"query": "Hay"},
    }
    found = post(farm, "työ", queries=queries)
    names = {key: [candidate["name"] for candidate in found[key]["result"]] for key in found}
    assert names == {"value": [], "values": ["Hay"], "cell": [], "plain": ["Hay"]}


@pytest.mark.parametrize("name", NAMES)
def test_the_other_protocols_link_to_such_a_name_too(farm, name):
    escaped = quote(name, safe="")
    assert "Hay" in farm.get(f"/rest/v1/{escaped}/data", follow_redirects=True).text
    assert f"/data/{escaped}.ttl" in farm.get("/.well-known/void").text
    assert "Hay" in farm.post(f"/v1/projects/{escaped}-en/suggest", data={"text": "Hay"}).text
    vocabularies = farm.get("/rest/v1/vocabularies?lang=en").json()["vocabularies"]
    assert {farm.get(f"/rest/v1/{each['uri']}/").json()["id"] for each in vocabularies} == {*NAMES}
