"""The confined processes in which the engines answer ad hoc queries."""
