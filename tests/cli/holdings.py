"""Three thesauri and four corpora in two languages, all model-written, and workspaces of them."""

import json
import random
from dataclasses import dataclass

from skoscope import Workspace
from tests.support import EX, PREFIXES

LABELS = {
    "pets": "animal/Tier mammal/Säugetier bird/Vogel dog/Hund cat/Katze parrot/Papagei "
    "horse/Pferd owl/Eule mouse/Maus",
    "food": "food/Nahrung fruit/Obst bread/Brot apple/Apfel pear/Birne toast/Toast "
    "cherry/Kirsche pretzel/Brezel mouse/Mausbeere",
    "sky": "sky/Himmel star/Stern planet/Planet sun/Sonne nova/Nova Mars/Mars "
    "pulsar/Pulsar Venus/Venus dog/Hundsstern",
}
"""Concepts 0 to 8. The last of each shares its English label with another thesaurus."""

PARENTS = {1: 0, 2: 0, 3: 1, 4: 1, 5: 2, 6: 1, 7: 2, 8: 1}
SENTENCES = {
    "en": "This is a report about the {} and the {}, which we have seen with a {}.",
    "de": "Dies ist ein Bericht über {} und {}, die wir auch mit {} gesehen haben.",
}
DOCUMENTS = 40


@dataclass(frozen=True)
class Pair:
    thesaurus: str
    corpus: str
    language: str
    blank: bool = False
    """The documents have no subjects and mention no concept, so the `auto` set is empty."""

    def label(self, concept):
        return LABELS[self.thesaurus].split()[concept].split("/")[self.language == "de"]

    def uri(self, concept):
        return f"{EX}{self.thesaurus}/{concept}"


PAIRS = [
    Pair("sky", "blank", "en", blank=True),
    Pair("pets", "walks", "en"),
    Pair("food", "rezepte", "de"),
    Pair("sky", "nights", "en"),
]


def write_inputs(folder):
    for name, labels in LABELS.items():
        lines = [PREFIXES]
        for number, (en, de) in enumerate(each.split("/") for each in labels.split()):
            above = f"; skos:broader <{EX}{name}/{PARENTS[number]}>" if number else ""
            lines += [
                f'<{EX}{name}/{number}> a skos:Concept; skos:prefLabel "{en}"@en, "{de}"@de{above}.'
            ]
        (folder / f"{name}.ttl").write_text("\n".join(lines), "utf-8")
    for pair in PAIRS:
        records = "".join(json.dumps(record) + "\n" for record in _documents(pair))
        files = {
            "jsonl": records,
            "csv": f"document,concept,score\nd0,{pair.uri(3)},0.9\nd1,{pair.uri(5)},0.5\n",
            "txt": SENTENCES[pair.language].format(*map(pair.label, (3, 4, 8))),
            "xml": '<record><controlfield tag="001">d1</controlfield></record>',
            "qrels": "1 0 d0 1\n1 0 d1 1\n1 0 d2 1\n",
            "tsv": f"1\t{pair.label(3)}\n",
        }
        for extension, text in files.items():
            (folder / f"{pair.corpus}.{extension}").write_text(text, "utf-8")


def _documents(pair):
    chance = random.Random(pair.corpus)
    for number in range(DOCUMENTS):
        concepts = chance.sample(range(1, 9), 4)
        words = ["ladder", "window", "bucket"] if pair.blank else map(pair.label, concepts)
        yield {
            "document_id": f"d{number}",
            "text": SENTENCES[pair.language].format(*words),
            "subjects": [] if pair.blank else [{"uri": pair.uri(c)} for c in concepts[1:]],
            "metadata": {"year": str(2000 + number % 3)},
        }


def fill(folder, inputs, pairs):
    """A workspace with these pairs, each indexed. The languages are left to be detected."""
    with Workspace(folder) as workspace:
        for name in dict.fromkeys(pair.thesaurus for pair in pairs):
            workspace.load(inputs / f"{name}.ttl")
        for pair in pairs:
            workspace.add_corpus(inputs / f"{pair.corpus}.jsonl", thesaurus=pair.thesaurus)
            workspace.index(pair.corpus, thesaurus=pair.thesaurus)
    return folder
