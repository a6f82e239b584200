"""How alike two classifications, networks or thesauri are."""
