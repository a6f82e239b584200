"""How results and errors become responses, and how those are described."""
