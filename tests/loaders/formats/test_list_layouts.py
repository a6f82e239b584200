"""What stands around and between the terms of a list or a table. The inputs are model-written."""

import pytest

from skoscope.loaders.corpus import Columns, read_corpus
from skoscope.loaders.files import read_text
from skoscope.loaders.sources import read_source

FRUIT = "Apples\nBananas\nCherries\n"


def labels(found):
    return {label for _, label in found["prefLabel"]}


def tree(found):
    names = dict(found["prefLabel"])
    return {(names[child], names[parent]) for child, parent in found["broader"]}


@pytest.mark.parametrize(
    "text",
    [
        "Headings of the town library\n\n" + FRUIT,
        "Our keywords\n\n" + FRUIT,
        "Fruit\n=====\n" + FRUIT,
        "Keywords\n--------\n" + FRUIT,
        "# Version 3\n" + FRUIT,
        "A\nApples\n\nB\nBananas\n\nC\nCherries\n",
        "Fruit index\n\nA\nApples\n\nB\nBananas\n\nC\nCherries\n",
        "1. Apples\n2. Bananas\n3. Cherries\n",
        "ID,Term\n(number),(text)\n1,Apples\n2,Bananas\n3,Cherries\n",
        "ID,Term\nrequired,optional\n1,Apples\n2,Bananas\n3,Cherries\n",
    ],
)
def test_only_the_terms_become_concepts(read, text):
    assert labels(read("terms.txt", text)) == set(FRUIT.split())


@pytest.mark.parametrize(
    "text",
    [
        "Fruit of the tropics\n" + FRUIT,
        "Dates\n\n" + FRUIT,
        "Fruit of the tropics\n\nApples\n\nBananas\n\nCherries\n",
        "C\nC++\nD\nJava\nR\nRuby\n",
        "3 D printing\n20 Century\n1848 Revolution\n",
    ],
)
def test_terms_that_look_like_something_else_stay(read, text):
    assert labels(read("terms.txt", text)) == set(filter(None, text.split("\n")))


def test_a_title_is_listed_as_left_out(tmp_path):
    (tmp_path / "terms.txt").write_text("Our keywords\n\n" + FRUIT)
    (part,) = read_source(tmp_path / "terms.txt").readings[0].left_out
    assert (part.reason, part.examples) == ("with a title", ("Our keywords",))


@pytest.mark.parametrize(
    "text",
    [
        "1 Boats\n1.1 Canoes\n1.2 Punts\n",
        "1. Boats\n  1.1. Canoes\n  1.2. Punts\n",
        "# Version 3\n7 - Boats\n31 - Boats > Canoes\n4 - Boats > Punts\n",
        "Boats\n\t{Vessels}\n\tCanoes\n\tPunts\n",
        "Parent,Child\nBoats,Canoes\nBoats,Punts\n",
        "Child,Parent\nCanoes,Boats\nPunts,Boats\n",
    ],
)
def test_hierarchies(read, text):
    found = read("terms.txt", text)
    assert labels(found) == {"Boats", "Canoes", "Punts"}
    assert tree(found) == {("Canoes", "Boats"), ("Punts", "Boats")}


def test_tr_is_a_related_term_beside_tg_and_else_turkish(read):
    spanish = read("a.csv", "Término,TG,UP,TR\nTrigo,,Candeal,Harina\nHarina,,,\n")
    assert labels(spanish) == {"Trigo", "Harina"}
    assert (len(spanish["related"]), len(spanish["altLabel"])) == (1, 1)
    assert labels(read("b.csv", "EN,TR\nFlour,Un\n")) == {"Flour@en", "Un@tr"}


@pytest.mark.parametrize("encoding", ["cp1252", "cp850"])
@pytest.mark.parametrize("title", ["Bücher für Kinder", "Müller, Jörg"])
def test_a_short_file_keeps_its_letters(tmp_path, title, encoding):
    text = f"TY  - JOUR\nTI  - {title}\nER  - \n"
    (tmp_path / "a.ris").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert read_text(tmp_path / "a.ris") == text


@pytest.mark.parametrize(
    "top",
    [
        "ID,Title,Abstract,Keywords\n(number),(text),(text),(list)",
        "biblionumber,245$a,520$a,650$a",
    ],
)
def test_the_top_of_a_table_of_documents(tmp_path, top):
    (tmp_path / "a.csv").write_text(f"{top}\n1,Boats,They float.,Canoes^^Punts\n")
    columns = Columns(known=lambda names: {"Canoes", "Punts"} & set(names))
    (document,) = read_corpus(tmp_path / "a.csv", columns=columns)
    assert (document.text, document.subjects) == ("Boats\n\nThey float.", ["Canoes", "Punts"])
