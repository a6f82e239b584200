"""Which of a thesaurus's languages some texts are written in."""

from collections.abc import Callable, Sequence

from skoscope.errors import InputError
from skoscope.indexing.morphology import Morphology, stop_words
from skoscope.indexing.spelling import spelling_of
from skoscope.indexing.tokens import FORM_ENCODING, tokenise
from skoscope.model.messages import with_options

_SAMPLED_TEXTS = 200
_SAMPLED_CHARACTERS = 40_000
_SURE_STOP_WORDS = 0.1  # of all words
_SURE_LEAD = 3


def detect_language(texts: Sequence[str], candidates: Sequence[str]) -> str:
    """The candidate that knows most of the texts' words. The earlier one wins a tie.

    Stop words decide where they clearly favour one language, which spares loading dictionaries.
    """
    if not candidates:
        raise InputError(
            "There is no language to choose from. " + with_options("Name one with {language}.")
        )
    if len(candidates) == 1 or not (words := _sample(texts)):
        return candidates[0]

    def count(knows: Callable[[str], bool]) -> int:
        return sum(map(knows, words))

    stops = {code: count(stop_words(code).__contains__) for code in candidates}
    leader = max(candidates, key=stops.__getitem__)
    sure = stops[leader] >= max(_SURE_STOP_WORDS * len(words), _SURE_LEAD)
    # A language without a list cannot be ruled out this way.
    contenders = [
        code
        for code in candidates
        if not (sure and stop_words(code) and _SURE_LEAD * stops[code] <= stops[leader])
    ]
    if len(contenders) == 1:
        return leader
    return max(contenders, key=lambda code: count(Morphology(code).knows) + stops[code])


def _sample(texts: Sequence[str]) -> list[str]:
    """The opening words of texts from all over the corpus."""
    chosen = texts[:: len(texts) // _SAMPLED_TEXTS + 1]
    tokens = tokenise([text[: _SAMPLED_CHARACTERS // len(chosen)] for text in chosen])
    spellings = [spelling_of(form.decode(FORM_ENCODING)) for form in tokens.distinct_forms]
    return [spellings[form] for form in tokens.forms.tolist() if spellings[form].isalpha()]
