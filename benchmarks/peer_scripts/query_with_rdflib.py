"""Ask a gzipped Turtle file some SPARQL queries, and print the rows and seconds of each."""

import gzip
import json
import statistics
import sys
import time

import rdflib

source, repeats, *queries = sys.argv[1:]
with gzip.open(source) as file:
    graph = rdflib.Graph().parse(file, format="turtle")
graph.query("ASK {}")
answers = []
for query in queries:
    seconds = []
    for _ in range(int(repeats)):
        start = time.perf_counter()
        rows = list(graph.query(query))
        seconds.append(time.perf_counter() - start)
    texts = sorted([str(value) for value in row] for row in rows)
    answers.append({"rows": texts, "seconds": statistics.median(seconds)})
print(json.dumps(answers))
