// A leaf with several parents has the subsumers of them all, each through the nearest parent.
LOAD FROM $links
WITH concept, target
MATCH (parent:Parent) WHERE parent.number = target
UNWIND range(1, size(parent.subsumers)) AS place
RETURN concept, parent.subsumers[place] AS subsumer, min(parent.up[place]) + 1 AS up
