// No link may lead to a hidden node from one that stays. Frequencies are many, and outdated anyway.
UNWIND $rows AS id
MATCH (node) WHERE elementId(node) = id
MATCH (node)-[link:!FREQUENCY]-(other:Concept|!SkoscopeStaged)
DELETE link
