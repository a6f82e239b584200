"""The language in which findings name concepts."""

from tests.support import workspace_of

ALONE = ':cave a skos:Concept; skos:prefLabel "cave"@en, "Höhle"@de .'


def test_the_language_changes_the_message_but_not_the_id():
    with workspace_of(ALONE) as workspace:
        english, german, french = (
            workspace.check(only="undocumented-concepts", language=language).findings[0]
            for language in (None, "de-AT", "fr")
        )
    assert english.message.startswith('"cave"')
    assert german.message.startswith('"Höhle"')
    assert (french.message, german.id) == (english.message, english.id)
