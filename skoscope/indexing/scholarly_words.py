"""The words with which scholars of every field describe their work, in model-written lists.

They are rare in a language at large, but say nothing of a document's subject.
"""

_WORDS = {
    "de": """abhandlung abschließend analyse analysieren ansatz anmerkung aspekt aufsatz ausblick
        befund beitrag bestandsaufnahme betrachtung darstellung detailliert dissertation einführung
        einleitung empirisch erkenntnis erläutern exemplarisch experimentell fallbeispiel fallstudie
        fazit fragestellung grundlage grundlegend implikation kapitel konzeptionell methodisch
        perspektive praxisnah schlussfolgerung signifikant systematisch theoretisch überblick
        überlegung umfassend untersuchen untersuchung vergleichend vorgehensweise vorliegend
        zusammenfassung""",
    "en": """abstract aim analyse analysis analytical appendix approach appraisal aspect assess
        chapter comparative comparison comprehensive conceptual conclude conclusion demonstrate
        determinant discuss discussion empirical empirically essay evaluate evidence examination
        examine experimental exploratory explore findings framework furthermore hypothesis
        illustrate implication indicate insight introduction investigate investigation
        methodological moreover outline overview perspective preliminary propose reassessment
        reconsider remark respectively reveal revisit significant significantly statistically
        suggest summarise summary systematic theoretical""",
    "es": """análisis analizar aproximación aspecto capítulo comparativo conclusión empírico enfoque
        evidencia exploratorio hallazgo hipótesis implicación introducción metodológico perspectiva
        preliminar reflexión resumen significativo sistemático teórico""",
    "fi": """analyysi analysoida empiirinen havainto johdanto johtopäätös katsaus näkökulma
        systemaattinen tapaustutkimus tarkastella tarkastelu teoreettinen tiivistelmä tutkielma
        vertaileva yhteenveto""",
    "fr": """analyse analyser aperçu approche aspect chapitre comparatif conclusion empirique
        exploratoire hypothèse implication introduction méthodologique perspective préliminaire
        réflexion résumé significatif systématique théorique""",
    "it": """analisi analizzare approccio aspetto capitolo comparativo conclusione empirico
        esplorativo evidenza implicazione indagine introduzione ipotesi metodologico preliminare
        prospettiva riflessione significativo sistematico teorico""",
    "nl": """analyse analyseren aspect benadering bevinding conclusie empirisch hoofdstuk hypothese
        implicatie inleiding methodologisch overzicht perspectief samenvatting significant
        systematisch theoretisch vergelijkend verkennend""",
    "pt": """abordagem analisar análise aspecto capítulo comparativo conclusão empírico evidência
        exploratório hipótese implicação introdução metodológico perspectiva preliminar reflexão
        resumo significativo sistemático teórico""",
    "sv": """analys analysera aspekt avhandling empirisk fallstudie frågeställning hypotes inledning
        jämförande kapitel perspektiv sammanfattning signifikant slutsats systematisk teoretisk
        undersöka undersökning uppsats översikt""",
}


def scholarly_words(language: str) -> list[str]:
    """In small letters. There are none for a language without a list."""
    return _WORDS.get(language, "").split()
