"""Two thesauri that map to each other, a draft and a corpus."""

import skoscope
from skoscope import edits
from tests.support import EX, corpus_file, turtle_file

FARM = "https://farm.example/terms#"

TAXES = f"""
@prefix xl: <http://www.w3.org/2008/05/skos-xl#> .
@prefix rdf: <http://www.w3.org/1999/02/22-rdf-syntax-ns#> .
:scheme a skos:ConceptScheme ; dct:title "Taxes"@en ; dct:license <https://licence.example/1> .
:tax a skos:Concept ; skos:prefLabel "tax"@en, "Steuer"@de ; skos:topConceptOf :scheme ;
    skos:altLabel "duty"@en ; skos:closeMatch <https://else.example/a/1>, <https://else.example/b> .
:toll a skos:Concept ; skos:prefLabel "toll"@en, "Maut"@de ; skos:broader :tax ;
    skos:inScheme :scheme ; xl:altLabel :label ; rdfs:seeAlso <javascript:alert(1)> ;
    skos:definition [ rdf:value "<b>Paid</b> on roads"@en ; dct:source [ rdfs:label "Act 7" ] ] .
:label a xl:Label ; xl:literalForm "road charge"@en .
:tithe a skos:Concept ; skos:prefLabel "tithe"@en ; skos:broader :tax ;
    skos:broadMatch <{FARM}harvest> .
:péage a skos:Concept ; skos:prefLabel "péage"@en ; owl:deprecated true ; dct:isReplacedBy :toll .
:old a skos:OrderedCollection ; skos:prefLabel "old"@en ; skos:memberList (:toll :tax :tithe) .
:health a skos:Concept ; skos:prefLabel "health"@en .
"""
FARMING = f"""
<{FARM}harvest> a skos:Concept ; skos:prefLabel "harvest"@en .
<{FARM}hay> a skos:Concept ; skos:prefLabel "hay"@en ; skos:broader <{FARM}harvest> .
"""
OPTIONS = "--public", "thesauri", "--base", EX, "--base", FARM


def fill(folder):
    with skoscope.Workspace(folder / "ws") as workspace:
        workspace.load(turtle_file(folder, TAXES), name="taxes")
        documents = corpus_file(folder, [("a private toll", ["toll"])])
        workspace.add_corpus(documents, name="c", language="en")
        workspace.edit(edits.Block("toll", "death toll"))
        workspace.release("v1")
        workspace.edit(edits.Create("secret", parents=("tax",)))
        workspace.load(turtle_file(folder, FARMING), name="farm")
    return folder / "ws"
