"""The other vocabulary is shown in a language that the maintainer's thesaurus has too."""

import pytest

from tests.support import turtle_file, workspace_of

OWN = ':cave a skos:Concept; skos:prefLabel "cave"@en, "Höhle"@de, "špilja"@hr .'
OTHER = """
<http://other.example/1> a skos:Concept; skos:prefLabel "مغارة"@ar, "cave"@en, "Höhle"@de .
<http://other.example/2> a skos:Concept; skos:prefLabel "حطام"@ar .
"""


@pytest.fixture(scope="module")
def aligned(tmp_path_factory):
    with workspace_of(OWN) as workspace:
        own = workspace.revision().name
        workspace.load(turtle_file(tmp_path_factory.mktemp("other"), OTHER), name="other")
        workspace.align(own, "other", propose=True)
        yield workspace, own


@pytest.mark.parametrize(("language", "label"), [(None, "cave"), ("de", "Höhle"), ("hr", "cave")])
def test_a_proposed_mapping_can_be_read(aligned, language, label):
    workspace, own = aligned
    [proposal] = workspace.proposals(thesaurus=own)
    assert proposal.evidence["second"]["label"] == "cave"
    assert workspace.proposed_mapping(proposal.id, language=language).second.label == label


def test_a_stated_mapping_can_be_read(tmp_path):
    with workspace_of(OWN + ":cave skos:exactMatch <http://other.example/1> .") as workspace:
        own = workspace.revision().name
        workspace.load(turtle_file(tmp_path, OTHER), name="other")
        assert [each.second.label for each in workspace.mappings(thesaurus=own)] == ["cave"]
