"""Which concepts of two thesauri are the same, and how the others are related."""
