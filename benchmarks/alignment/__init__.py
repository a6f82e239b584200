"""The weights of `skoscope align`, and the tables of docs/methods/alignment.md."""
