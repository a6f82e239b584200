"""How `finnish-model` was made, by the code of commit f4785b1, with the folder as the argument.

The labels and texts are model-written. That release read a compound such as "kirjareppu" as its
first part. Do not make the workspace again: it stands for what users have stored.
"""

import json
import sys
import tempfile
from pathlib import Path

import skoscope

BASE = "https://example.org/aiheet/"
PREFIX = "@prefix skos: <http://www.w3.org/2004/02/skos/core#>."
LABELS = ["koulu", "kalastus", "puutarhanhoito", "talviurheilu", "leivonta", "kirjat", "kirjareput"]

# Most texts only imply their subject, so a model finds it by the words that it has learnt.
TEXTS = {
    "koulu": [
        "Ekaluokkalaisen kirjareppu painaa liikaa",
        "Opettaja tarkisti kirjareppujen painon välitunnilla",
        "Kirjareppu ja penaali unohtuivat luokkaan",
        "Oppilaat saivat lukujärjestyksen ja uuden kirjarepun",
        "Rehtori pidensi välituntia ja vähensi kotiläksyjä",
        "Koulun opettajat korjaavat kokeita ja kotiläksyjä",
    ],
    "kalastus": [
        "Ahvenet tarttuivat matokoukkuun aamulla",
        "Matokoukku ja koho riittävät laiturilla",
        "Verkoista nousi muikkuja ja yksi hauki",
        "Soutuveneestä saatiin haukia uistimella",
        "Pilkkijä kairasi avannon ja odotti ahventa",
        "Kalastus uistimella vaatii luvan",
    ],
    "puutarhanhoito": [
        "Omenapuut leikataan oksasaksilla keväällä",
        "Kukkapenkki kitketään ja kastellaan illalla",
        "Taimet siirretään kasvihuoneesta kukkapenkkiin",
        "Komposti parantaa kasvimaan multaa",
        "Oksasakset ja kastelukannu odottavat kasvihuoneessa",
        "Puutarhanhoito alkaa mullasta ja taimista",
    ],
    "talviurheilu": [
        "Sukset voideltiin ennen viestihiihtoa",
        "Latukone ajoi uudet ladut yöllä",
        "Luistimet teroitettiin jäähallissa",
        "Mäkihyppääjä rikkoi suksensa alastulossa",
        "Hiihtäjät kiittivät latukoneen kuljettajaa",
        "Talviurheilu täyttää ladut ja jäähallit",
    ],
    "leivonta": [
        "Pullataikina kohoaa liinan alla",
        "Hiiva ja vehnäjauhot sekoitetaan pullataikinaan",
        "Kakkuvuoka voidellaan ja uuni kuumennetaan",
        "Sämpylät paistetaan uunissa vartin verran",
        "Piparkakut kaulitaan jauhotetulla pöydällä",
        "Leivonta onnistuu tuoreella hiivalla",
    ],
    "kirjat": [
        "Kirja palautettiin myöhässä kirjastoon",
        "Kustantaja julkaisi esikoisromaanin syksyllä",
        "Runokokoelma sai uuden painoksen",
        "Kirjailija luki otteita romaanistaan",
        "Kirjojen kansia korjataan sitomossa",
        "Romaanin suomennos ilmestyi pokkarina",
    ],
}

UNSEEN = {
    "Kirjareppu jäi bussiin": "koulu",
    "Matokoukkuun tarttui särki": "kalastus",
    "Kukkapenkissä kasvaa rikkaruohoja": "puutarhanhoito",
    "Latukone hajosi pakkasella": "talviurheilu",
    "Pullataikinaan lisätään kardemummaa": "leivonta",
    "Kustantaja hylkäsi romaanin": "kirjat",
}


def fill(workspace, scratch):
    thesaurus, corpus = scratch / "aiheet.ttl", scratch / "otsikot.jsonl"
    concepts = (f'<{BASE}{name}> a skos:Concept; skos:prefLabel "{name}"@fi.' for name in LABELS)
    thesaurus.write_text("\n".join([PREFIX, *concepts]), "utf-8")
    records = (
        {"text": text, "subjects": [{"uri": BASE + subject}]}
        for subject, texts in TEXTS.items()
        for text in texts
    )
    corpus.write_text("".join(json.dumps(record) + "\n" for record in records), "utf-8")
    workspace.load(thesaurus, name="aiheet")
    workspace.add_corpus(corpus, name="otsikot", language="fi")
    workspace.train("otsikot", name="malli")
    workspace.index("otsikot", model="malli")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, skoscope.Workspace(author="example") as made:
        fill(made, Path(scratch))
        for text in UNSEEN:
            print(text, [(r.label, r.score) for r in made.suggest(text, model="malli").results[:2]])
        print(made.backup(sys.argv[1]))
