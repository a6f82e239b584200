import pytest

import skoscope
from tests.service_thread import serving
from tests.support import corpus_file, turtle_file
from tests.web.protocols.heavy_clients import ClientsUnavailable, client_programs

ZOO = """
:scheme a skos:ConceptScheme ; skos:prefLabel "Zoo words"@en, "Zoowörter"@de ;
    skos:hasTopConcept :animal, :thing .
:Pet rdfs:subClassOf skos:Concept ; rdfs:label "Pet concept"@en .
:animal a skos:Concept ; skos:inScheme :scheme ; skos:prefLabel "Animal"@en, "Tier"@de .
:thing a skos:Concept ; skos:prefLabel "Thing"@en, "Ding"@de .
:mammal a skos:Concept ; skos:prefLabel "Mammal"@en, "Säugetier"@de ; skos:broader :animal .
:bird a skos:Concept ; skos:prefLabel "Bird"@en, "Vogel"@de ; skos:broader :animal .
:dog a :Pet ; skos:prefLabel "Dog"@en, "Hund"@de ; skos:altLabel "Domestic dog"@en, "Köter"@de ;
    skos:hiddenLabel "Doggy"@en ; skos:notation "1.1" ; skos:broader :mammal ; skos:related :leash ;
    skos:definition "It barks."@en, "Er bellt."@de ; skos:exactMatch <http://other.example/144> .
:whale a skos:Concept ; skos:prefLabel "Humpback whale"@en, "Buckelwal"@de ; skos:broader :mammal .
:wader a skos:Concept ; skos:prefLabel "Crane"@en, "Kranich"@de ; skos:broader :bird .
:hoist a skos:Concept ; skos:prefLabel "Hoist"@en, "Kran"@de ; skos:altLabel "crane"@en ;
    skos:broader :thing .
:leash a skos:Concept ; skos:prefLabel "Leash"@en, "Leine"@de ; skos:broader :thing .
:present a skos:Concept ; skos:prefLabel "Gift"@en, "Geschenk"@de ; skos:broader :thing .
:poison a skos:Concept ; skos:prefLabel "Poison"@en, "Gift"@de ; skos:broader :thing .
:odd a skos:Concept ; skos:prefLabel "<script>alert(1)</script> 100%_"@en ; skos:broader :thing ;
    skos:scopeNote "<img src=x onerror=alert(2)>"@en .
:cur owl:deprecated true ; skos:prefLabel "Mongrel"@en, "Mischling"@de ; dct:isReplacedBy :hound .
:hound owl:deprecated true ; skos:prefLabel "Hound"@en ; dct:isReplacedBy :dog .
:beast owl:deprecated true ; skos:prefLabel "Beast"@en ; dct:isReplacedBy :mammal, :bird .
:dodo owl:deprecated true ; skos:prefLabel "Dodo"@en .
:home a skos:Collection ; skos:prefLabel "At home"@en ; skos:member :dog, :gear .
:gear a skos:Collection ; skos:prefLabel "Gear"@en ; skos:member :leash .
"""
PLANTS = """
:dogwood a skos:Concept ; skos:prefLabel "Dogwood" .
:fir a skos:Concept ; skos:prefLabel "Fir" .
"""


@pytest.fixture(scope="session")
def zoo(tmp_path_factory):
    folder = tmp_path_factory.mktemp("protocols")
    documents = [(f"It barks at night {n}", ["dog"]) for n in range(30)]
    documents += [(f"It sings in the ocean {n}", ["whale"]) for n in range(30)]
    with skoscope.Workspace(folder / "workspace") as workspace:
        workspace.load(turtle_file(folder, ZOO, "zoo.ttl"), name="zoo")
        workspace.add_corpus(corpus_file(folder, documents), name="notes")
        workspace.train("notes", name="learnt", language="en")
        workspace.load(turtle_file(folder, PLANTS, "plants.ttl"), name="plants")
        yield workspace


@pytest.fixture(scope="session")
def service(zoo):
    with serving(zoo.path, public="corpora") as running, pytest.MonkeyPatch.context() as patch:
        patch.setenv("no_proxy", "127.0.0.1")
        yield running


@pytest.fixture(scope="session")
def programs(missing):
    try:
        return client_programs()
    except ClientsUnavailable as reason:
        missing(str(reason))
