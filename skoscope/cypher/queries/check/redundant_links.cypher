// Links to a resource that is reached anyway through another link of the same kind.
// Ways round a cycle do not count: they may depend on the link itself.
// A node's links are paired from a list. For a second MATCH, Neo4j would scan all links each time.
MATCH (below:Checked {workspace: $workspace, thesaurus: $thesaurus})-[:UP]->(parent:Checked)
WHERE size(below.parents) + size(below.matches) > 1
WITH below, collect({id: parent.id, ancestors: parent.ancestors}) AS links
UNWIND links AS via
WITH below, links, via WHERE via.id <> below.id AND NOT below.id IN via.ancestors
UNWIND links AS above
WITH below, via, above
WHERE above.id IN via.ancestors AND NOT via.id IN above.ancestors
  AND ((above.id IN below.parents AND via.id IN below.parents)
    OR (above.id IN below.matches AND via.id IN below.matches))
WITH below.id AS one, above.id AS other, min(via.id) AS through
RETURN one AS below, other AS above, through AS via
