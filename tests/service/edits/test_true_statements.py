"""After any edits, every statement of the exported file is true and nothing dangles."""

import random
from collections import Counter

import pytest
from rdflib import OWL, RDF, RDFS, SKOS, BNode, Graph, Namespace, URIRef

from skoscope import edits as e
from skoscope.errors import ConflictError, InputError, NotFoundError
from tests.support import workspace_of

BASE = "http://v.example/P1/current/"
ISO = Namespace("http://purl.org/iso25964/skos-thes#")
XL = Namespace("http://www.w3.org/2008/05/skos-xl#")
PREFIXES = f"@prefix iso: <{ISO}> . @prefix xl: <{XL}> . @prefix rdf: <{RDF}> .\n"
SIZE = 16


def uri(name):
    return f"<{BASE}{name}/>"


def file_with_all_habits(chance):
    names = [f"T{letter}" for letter in "ABCDEFGHIJKLMNOP"[:SIZE]]
    lines, above = [PREFIXES, ":s a skos:ConceptScheme ."], {}
    for n, name in enumerate(names):
        it, parents = uri(name), chance.sample(names[:n], min(n, chance.choice([1, 1, 2])))
        above[name] = set(parents).union(*(above[parent] for parent in parents))
        lines.append(
            f'{it} a skos:Concept ; skos:inScheme :s ; skos:prefLabel "{name}"@en ; '
            f'xl:prefLabel :l{name} ; skos:example "one {name}"@en, "two {name}"@en ; '
            f'skos:definition [ rdf:value "about {name}"@en ] ; skos:exactMatch :x{name} . '
            f':l{name} a xl:Label ; xl:literalForm "{name}"@en . :x{name} skos:exactMatch {it} . '
            f"[] a owl:Axiom ; owl:annotatedSource {it} ; owl:annotatedProperty skos:prefLabel ; "
            f'owl:annotatedTarget "{name}"@en . {it} rdfs:subClassOf [ a owl:Restriction ; '
            f"owl:onProperty :near ; owl:someValuesFrom {uri(chance.choice(names))} ] ."
        )
        lines += [f"{it} skos:topConceptOf :s . :s skos:hasTopConcept {it} ."] * (not parents)
        for up in map(uri, parents):
            lines.append(f"{it} skos:broader {up} . {up} skos:narrower {it} .")
            lines.append(f"[] rdf:subject {it} ; rdf:predicate skos:broader ; rdf:object {up} .")
        for up in parents[:1]:
            lines.append(f":a{up} a iso:ThesaurusArray ; iso:superOrdinate {uri(up)} .")
            lines.append(f":a{up} skos:member {it} .")
        for up in map(uri, sorted(above[name])):
            lines.append(f"{it} skos:broaderTransitive {up} . {up} skos:narrowerTransitive {it} .")
    for n in range(3):
        members = [*map(uri, chance.sample(names, 6))]
        lines.append(f":g{n} a skos:Collection ; skos:member {', '.join(members[::2])} .")
        lines.append(f":o{n} a skos:OrderedCollection ; skos:memberList ( {' '.join(members)} ) .")
        lines.append(f":o{n} skos:member {', '.join(members)} .")
    return "\n".join(lines)


def random_edit(chance, ws, word):
    one, other = chance.sample(ws.revision().thesaurus.uris.to_pylist(), 2)
    shown = ws.show(one)
    parent = chance.choice([up.uri for up in shown.broader] or [other])
    return chance.choice(
        [
            e.Create(word, (one,)),
            e.Rename(one, word),
            e.Move(one, other),
            e.Move(one, other, parent),
            e.AddParent(one, other),
            e.RemoveParent(one, parent),
            e.AddRelated(one, other),
            e.Merge(one, other),
            e.Deprecate(one, chance.choice([None, other])),
            e.Delete(one),
            e.Split(one, [word, word + "x"], replace=chance.random() < 0.5),
            *(e.RemoveMapping(one, mapping.uri) for mapping in shown.mappings[:1]),
            *(e.RemoveNote(one, kind=note.kind, text=note.text) for note in shown.notes[:1]),
        ]
    )


def random_container_edit(chance, ws, word):
    concept = chance.choice(ws.revision().thesaurus.uris.to_pylist())
    group = ws.collection(chance.choice(ws.collections()).uri)
    members = chance.sample([member.uri for member in group.members], min(group.size, 2))
    return chance.choice(
        [
            e.CreateCollection(word, [concept], ordered=chance.random() < 0.5),
            e.RenameCollection(group.uri, word),
            e.DeleteCollection(group.uri),
            e.AddMember(group.uri, concept),
            e.OrderMembers(group.uri, members),
            e.SetMetadata(group.uri, "note", word),
            *(e.AddMember(group.uri, concept, before) for before in members[:1]),
            *(e.RemoveMember(group.uri, member) for member in members),
            *(e.AddReplacement(old, concept) for old in [*ws.revision().names.deprecated][:1]),
        ]
    )


def exported(ws, tmp_path):
    ws.export(tmp_path / "out.nt")
    return Graph().parse(tmp_path / "out.nt")


def listed(graph, group):
    """The members in order. It fails on a list that is broken."""
    [cell], members = graph.objects(group, SKOS.memberList), []
    while cell != RDF.nil:
        [member], [cell] = graph.objects(cell, RDF.first), graph.objects(cell, RDF.rest)
        members.append(member)
        assert members.count(member) == 1
    return members


def assert_true(graph):
    def pairs(predicate):
        return set(graph.subject_objects(predicate))

    def turned(predicate):
        return {(b, a) for a, b in pairs(predicate)}

    concepts = set(graph.subjects(RDF.type, SKOS.Concept))
    current = concepts - set(graph.subjects(OWL.deprecated))
    closure = set(graph.subject_objects(SKOS.broader * "+"))
    assert pairs(SKOS.broaderTransitive) == turned(SKOS.narrowerTransitive) == closure
    assert pairs(SKOS.broader) == turned(SKOS.narrower)
    assert {end for pair in closure | pairs(SKOS.related) for end in pair} <= current
    assert pairs(SKOS.topConceptOf) == turned(SKOS.hasTopConcept)
    assert set(graph.subjects(SKOS.topConceptOf)) == current - set(graph.subjects(SKOS.broader))
    assert {(x, c) for x, c in pairs(SKOS.exactMatch) if c in concepts} <= turned(SKOS.exactMatch)

    assert set(graph.objects(None, SKOS.member)) <= current
    ordered = list(graph.subjects(SKOS.memberList))
    for group in ordered:
        assert set(listed(graph, group)) == set(graph.objects(group, SKOS.member))
    assert len(pairs(RDF.rest)) == sum(len(listed(graph, group)) for group in ordered)
    for array, parent in pairs(ISO.superOrdinate):
        assert parent in current
        assert set(graph.objects(array, SKOS.member)) <= set(graph.subjects(SKOS.broader, parent))

    for parts in (
        (RDF.subject, RDF.predicate, RDF.object),
        (OWL.annotatedSource, OWL.annotatedProperty, OWL.annotatedTarget),
    ):
        for node in graph.subjects(parts[1]):
            triple = tuple(graph.value(node, part) for part in parts)
            assert None not in triple
            assert triple in graph
    for restriction in graph.subjects(RDF.type, OWL.Restriction):
        assert graph.value(restriction, OWL.someValuesFrom) in concepts
        assert (None, RDFS.subClassOf, restriction) in graph
    for part in {*graph.subjects(XL.literalForm), *graph.subjects(RDF.value)}:
        assert (None, None, part) in graph
    for target in graph.objects():
        if isinstance(target, BNode) or (isinstance(target, URIRef) and target.startswith(BASE)):
            assert (target, None, None) in graph
    assert {concept.removeprefix(BASE).count("/") for concept in concepts} == {1}
    assert all(concept.endswith("/") for concept in concepts)


@pytest.mark.parametrize("seed", range(4))
def test_random_edits_and_undos_leave_every_statement_true(tmp_path, seed):
    chance, saved = random.Random(seed), Counter()
    with workspace_of(file_with_all_habits(chance)) as ws:
        assert_true(exported(ws, tmp_path))
        for step in range(25):
            latest = ws.entry().number
            try:
                if latest > 3 and chance.random() < 0.3:
                    ws.undo(chance.randrange(latest - 2, latest + 1))
                else:
                    words = [f"{letter}{step}" for letter in "ab"[: chance.choice([1, 2])]]
                    kinds = random_edit, random_edit, random_container_edit
                    ws.edit(*(chance.choice(kinds)(chance, ws, word) for word in words))
            except (InputError, NotFoundError, ConflictError):
                continue
            saved[ws.entry().kind] += 1
            assert_true(exported(ws, tmp_path))
    assert saved["edit"] >= 6


BOATS = "".join(f':{name} a skos:Concept ; skos:prefLabel "{name}"@en .\n' for name in "abcd")


@pytest.mark.parametrize(
    ("edit", "members"),
    [
        (e.Delete("a"), "bc"),
        (e.Delete("b"), "ac"),
        (e.Deprecate("c", "d"), "ab"),
        (e.Merge("b", "d"), "adc"),
        (e.Merge("a", "c"), "bc"),
        (e.Split("b", ["x", "y"], replace=True), "axyc"),
    ],
)
def test_an_ordered_collection_keeps_its_order(tmp_path, edit, members):
    with workspace_of(BOATS + ":b skos:broader :d . :g skos:memberList ( :a :b :c ) .") as ws:
        ws.edit(edit)
        graph = exported(ws, tmp_path)
    [group] = graph.subjects(SKOS.memberList)
    assert "".join(graph.value(one, SKOS.prefLabel) for one in listed(graph, group)) == members


def test_a_deleted_class_takes_the_expressions_that_need_it(tmp_path):
    defined = """:a owl:equivalentClass [ owl:intersectionOf ( :b
        [ owl:onProperty :near ; owl:someValuesFrom :c ] ) ] . :d :sees ( :c :b ) ."""
    with workspace_of(BOATS + defined) as ws:
        ws.edit(e.Delete("c"))
        graph = exported(ws, tmp_path)
    assert [str(name) for name in graph.predicates() if name.startswith(str(OWL))] == []
    assert [graph.value(m, SKOS.prefLabel).value for m in graph.objects(None, RDF.first)] == ["b"]


def test_a_transitive_link_without_a_path_is_left_alone(tmp_path):
    links = ":a skos:broader :b ; skos:broaderTransitive :d . :c skos:broader :b ."
    with workspace_of(BOATS + links) as ws:
        ws.edit(e.Move("a", "c"))
        assert len(list(exported(ws, tmp_path).subject_objects(SKOS.broaderTransitive))) == 1


@pytest.mark.parametrize(
    ("names", "new"),
    [
        (["SALT/"], "Depth/"),
        (["p08/", "p09/"], "p10/"),
        (["7#concept", "8#concept"], "9#concept"),
        (["salt", "wind", "temp/"], "depth"),
    ],
)
def test_a_new_uri_stands_beside_the_others(names, new):
    with workspace_of("".join(f"<{BASE}{name}> a skos:Concept ." for name in names)) as ws:
        assert ws.edit(e.Create("Depth")).created[0].uri == BASE + new


def test_the_last_part_of_a_uri_names_a_concept_though_a_slash_follows():
    with workspace_of(f"{uri('SALT')} a skos:Concept . {uri('TEMP')} a skos:Concept .") as ws:
        assert ws.show("TEMP").uri == BASE + "TEMP/"
