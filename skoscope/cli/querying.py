"""Ad hoc queries in Cypher and SPARQL."""

import typer

app = typer.Typer()
