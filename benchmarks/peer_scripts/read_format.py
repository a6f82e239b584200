"""Read a thesaurus file with the library named, and print the seconds taken and its records."""

import json
import sys
import time
from xml.etree import ElementTree

import obonet
import pronto


def with_elementtree(path):
    count = 0
    for _, element in ElementTree.iterparse(path):
        if element.tag == "DescriptorRecord":
            count += 1
            element.clear()
    return count


READERS = {
    "ElementTree": with_elementtree,
    "obonet": lambda path: len(obonet.read_obo(path, ignore_obsolete=False)),
    "pronto": lambda path: len(pronto.Ontology(path, import_depth=0).terms()),
}

start = time.perf_counter()
records = READERS[sys.argv[1]](sys.argv[2])
print(json.dumps({"seconds": time.perf_counter() - start, "records": records}))
