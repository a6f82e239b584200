"""Cataloguers accept, reject and add concepts."""
