"""Finding concepts as other tools ask for them: by a cell's text, or by a pattern."""
