"""Finding and showing concepts: by name, by a label's start, by a misspelt text or a pattern."""
