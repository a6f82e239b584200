"""Tables that were exported, worked on in a spreadsheet program, and brought back."""
