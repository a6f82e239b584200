// Delete the concepts' links that are not wanted, and return those that stay.
// Of two links between the same nodes, the one with more properties stays.
UNWIND $rows AS row
MATCH (concept) WHERE elementId(concept) = row.id
MATCH (concept)-[link:BROADER|RELATED]->(target)
WITH row, link, toLower(type(link)) AS name, elementId(target) AS target
ORDER BY size(keys(link)) DESC
WITH row.id AS concept, name, target, target IN row[name] AS wanted, collect(link) AS links
FOREACH (link IN CASE WHEN wanted THEN tail(links) ELSE links END | DELETE link)
WITH concept, name, target, wanted WHERE wanted
RETURN concept, name, target
