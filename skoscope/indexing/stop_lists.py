"""The lists of the `stopwords` package, mended."""

_CODES = {"nb": "no", "nn": "no"}
# These lists were read in the wrong encoding, or typed with another language's letters.
_MISREAD = {"no": ("ÅÛÖ", "åøæ"), "tr": ("ýþð", "ışğ"), "fa": ("كي", "کی")}
# Nouns that the lists hold. A label such as "trabajo" or "État" could never match as a stop word.
_NOUNS = {
    "ar": "قوة",
    "da": "mand",
    "es": "empleo estado intento modo poder tiempo trabajo uso valor verdad",
    "fr": "dos début essai mine mot sujet état",
    "it": "gente lavoro nome persone promesso rispetto stati stato tempo",
    "no": "arbeid folk makt måte navn part punkt rett start tid tilstand verdi",
    "pt": """caminho corrente direita estado horas maioria maiorias nome parte pessoas povo tempo
        tipo trabalho valor verdade""",
    "sv": "beslut dag dagar dagarna dagen del delen nummer sex",
}


def listed_words(language: str) -> list[str]:
    """In small letters. There are none for a language without a list."""
    import stopwords  # type: ignore[import-untyped]

    code = _CODES.get(language, language)
    mended = str.maketrans(*_MISREAD.get(code, ("", "")))
    words = (word.translate(mended).lower() for word in stopwords.safe_get_stopwords(code))
    nouns = _NOUNS.get(code, "").split()
    return [word for word in words if word and word not in nouns]
