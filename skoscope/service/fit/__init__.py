"""How well a thesaurus fits a corpus, and where it does not."""
