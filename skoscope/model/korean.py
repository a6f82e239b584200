"""The particles that Korean joins to the end of a noun."""

import unicodedata

_ANY, _VOWEL, _CONSONANT, _RIEUL = "any", "vowel", "consonant", "rieul"
_CASES = {
    _ANY: "의 에 에서 에게 에게서 한테 께 께서 부터 에서부터 까지 보다 처럼 만큼 "
    "마다 조차 마저 밖에 대로 만",
    _CONSONANT: "과 으로 으로서 으로써 으로부터",
    _RIEUL: "과 로 로서 로써 로부터",
    _VOWEL: "와 로 로서 로써 로부터",
}
"""By the sound that they follow. One of the closing particles may follow them."""

_AFTER_A_CONSONANT = "은 이 을 이나 이란 이라는 이라고 이며 이고 이다 이었다 이랑"
_CLOSING = {
    _ANY: "의 도 만 입니다",
    _CONSONANT: _AFTER_A_CONSONANT,
    _RIEUL: _AFTER_A_CONSONANT,
    _VOWEL: "는 가 를 나 란 라는 라고 이며 이고 이다 였다 랑",
}
_PLURAL = {_ANY: "들"}
_NEVER_IN_A_NOUN = frozenset("은는을를에")
_LONGEST_PARTICLE = 4
_FIRST_SYLLABLE, _FINALS, _FINAL_RIEUL = 0xAC00, 28, 8  # Unicode's arithmetic of Hangul syllables


def nouns_in(word: str) -> list[str]:
    """What is left of a word without particles, the longest first.

    A particle has to agree with the sound before it. After a single syllable, those do not count
    that as often are the second half of a noun: 철도 is a railway, not "iron, too".

    >>> nouns_in("학교에서는"), nouns_in("물가"), nouns_in("철도")
    (['학교에서', '학교'], [], [])
    """
    found = {word}
    for particles in _CLOSING, _CASES, _PLURAL:
        found |= {noun for each in found for noun in _without(each, particles)}
    return sorted(found - {word}, key=len, reverse=True)


def _without(word: str, particles: dict[str, str]) -> list[str]:
    nouns = []
    for cut in range(max(len(word) - _LONGEST_PARTICLE, 1), len(word)):
        noun, ending = word[:cut], word[cut:]
        if len(word) > 2 or ending in _NEVER_IN_A_NOUN:
            sounds = (_ANY, *_last_sounds(noun))
            if any(ending in particles.get(sound, "").split() for sound in sounds):
                nouns.append(noun)
    return nouns


def _last_sounds(noun: str) -> tuple[str, ...]:
    """Nothing tells how a word in another script is spoken: GDP가, OECD는."""
    if not unicodedata.name(noun[-1], "").startswith("HANGUL SYLLABLE"):
        return _VOWEL, _CONSONANT
    final = (ord(noun[-1]) - _FIRST_SYLLABLE) % _FINALS
    return (_RIEUL if final == _FINAL_RIEUL else _CONSONANT if final else _VOWEL,)
