"""Tags with a region, a script or three letters."""

import pytest

from skoscope.loaders.formats.languages import named_language
from tests.support import EX, corpus_file, workspace_of

VEHICLES = """
:truck a skos:Concept ; skos:prefLabel "Lorry"@en-GB, "Truck"@en-US, "货车"@zh-Hans, "貨車"@zh-Hant,
    "huoche"@zh-Latn, "Lastwagen"@ger .
:boat a skos:Concept ; skos:prefLabel "Boat"@eng, "Boot"@ger, "船"@zh-Hans .
"""


@pytest.fixture(scope="module")
def vehicles():
    with workspace_of(VEHICLES) as workspace:
        yield workspace


@pytest.mark.parametrize(
    ("tag", "label"),
    [
        ("en-US", "Truck"),
        ("EN_us", "Truck"),
        ("en-GB", "Lorry"),
        ("en-AU", "Lorry"),
        ("zh-Hans", "货车"),
        ("zh-TW", "貨車"),
        ("zh-Latn", "huoche"),
        ("de", "Lastwagen"),
        ("deu", "Lastwagen"),
        ("de-CH", "Lastwagen"),
    ],
)
def test_the_closest_label_is_shown(vehicles, tmp_path, tag, label):
    assert vehicles.show(EX + "truck", language=tag).label == label
    assert vehicles.complete("lorr", language=tag)[0].label == label
    assert vehicles.suggest("Lorry, 货车, Lastwagen", language=tag).results[0].label == label
    vehicles.export(tmp_path / "labels.tsv", language=tag)
    assert f"truck>\t{label}\n" in (tmp_path / "labels.tsv").read_text(encoding="utf-8")


def test_a_label_of_another_region_is_not_marked_as_foreign(vehicles):
    assert vehicles.show(EX + "boat", language="zh-Hant").label == "船"


def test_three_letters_name_the_same_language_and_are_exported_as_written(vehicles, tmp_path):
    assert set(vehicles.revision().thesaurus.languages) == {"en", "de", "zh"}
    documents = [("two boats", [], {"language": "eng"}), ("zwei Boote", [], {"language": "deu"})]
    vehicles.add_corpus(corpus_file(tmp_path, documents), name="harbour")
    assert vehicles.index("harbour").annotations == 2
    vehicles.export(tmp_path / "all.nt")
    assert '"Boat"@eng' in (tmp_path / "all.nt").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("given", "code"), [("aze", "az"), ("kat", "ka"), ("geo", "ka"), ("iw", "he"), ("tgl", "tl")]
)
def test_any_language_has_its_short_code(given, code):
    assert named_language(given) == code
