"""A translator may say that a translation is still right."""

import pytest

from skoscope.errors import ForbiddenError
from skoscope.model.edits import ConfirmTranslation
from skoscope.service.proposals.propose import require_languages


def test_a_contributor_confirms_translations_in_their_own_languages_only():
    require_languages([ConfirmTranslation("Maize", "de")], ["de"])
    with pytest.raises(ForbiddenError):
        require_languages([ConfirmTranslation("Maize", "fr")], ["de"])


def test_a_language_may_be_written_with_capitals():
    require_languages([ConfirmTranslation("Maize", "de-at")], ["de-AT"])
    with pytest.raises(ForbiddenError):
        require_languages([ConfirmTranslation("Maize", "de-CH")], ["de-AT"])
