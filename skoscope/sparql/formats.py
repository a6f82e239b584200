"""The standard formats of results: media types, with the extension of each. Defaults lead."""

from skoscope.model.syntaxes import ENDINGS

TABLES = {
    "application/sparql-results+json": "srj",
    "application/sparql-results+xml": "srx",
    "text/csv": "csv",
    "text/tab-separated-values": "tsv",
    "application/json": "srj",
    "application/xml": "srx",
}
"""For SELECT and ASK."""

GRAPHS = ENDINGS
"""For CONSTRUCT and DESCRIBE."""
