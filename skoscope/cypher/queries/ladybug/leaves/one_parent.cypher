// A leaf with one parent has that parent's subsumers, each one edge further away.
LOAD FROM $links
WITH concept, target
MATCH (parent:Parent) WHERE parent.number = target
RETURN concept, parent.subsumers AS subsumers, list_transform(parent.up, up -> up + 1) AS up
