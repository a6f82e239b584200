"""Whether the measures give the right values. docs/methods/evidence.md shows the results."""
