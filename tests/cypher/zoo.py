"""A thesaurus and a corpus that are small enough to answer any question by eye."""

from contextlib import contextmanager

import skoscope
from skoscope.cypher.server import connect
from tests.support import ANIMALS, corpus_file, turtle_file, turtle_of

PARENTS = ANIMALS | {
    "poodle": ["dog"],
    "orca": ["whale"],
    "guide": ["dog", "pet", "helper"],
    "helper": [],
}
MORE = """
:dog skos:related :cat ; skos:altLabel "Hound"@en, "Hund"@de ; skos:notation "M1" ;
    skos:exactMatch :canis .
:poodle skos:altLabel "Water hound"@en ; skos:notation "M1.1", "P7" ; skos:exactMatch :canis .
:cat skos:related :parrot, :orca ; skos:exactMatch :felis ; skos:prefLabel "Katze"@de .
:bird skos:prefLabel "Vogel"@de ; skos:altLabel "=1+1"@en .
"""
DOCUMENTS = [
    ("The dog and the other dog are in the garden with a cat.", ["dog"]),
    ("A dog is at the door of the house.", ["dog"]),
    ("The poodle is asleep on the floor.", ["poodle"]),
    ("The parrot is talking to the cat.", ["parrot", "cat"]),
]


@contextmanager
def lasting_zoo(folder, engine):
    with skoscope.Workspace(folder / "ws", **engine) as workspace:
        workspace.load(turtle_file(folder, turtle_of(PARENTS) + MORE, "zoo.ttl"))
        workspace.add_corpus(corpus_file(folder, DOCUMENTS), name="notes")
        workspace.index("notes")
        try:
            yield workspace
        finally:
            if engine:
                with connect(engine["neo4j"]) as session:
                    query = "MATCH (n {workspace: $id}) DETACH DELETE n"
                    session.run(query, id=workspace.database.id).consume()
