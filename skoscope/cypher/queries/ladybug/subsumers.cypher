// Every concept's distinct descendants, each with the fewest edges between the two.
// The search starts from concepts that have children: each start has a fixed cost.
// Only a filter on properties narrows the starts; EXISTS would be applied after the search.
// Concepts are given by number, as millions of URIs are slow to collect and to look up.
MATCH (subsumer:Concept {workspace: $workspace, thesaurus: $thesaurus})
WHERE subsumer.hyponyms > 0 AND offset(id(subsumer)) % $parts = $part
MATCH (subsumer)<-[way:BROADER* SHORTEST 1..500]-(concept:Concept)
WITH subsumer, count(*) AS hyponyms, collect(concept.number) AS concepts,
     collect(length(way)) AS up
SET subsumer.hyponyms = hyponyms
RETURN subsumer.number AS subsumer, concepts, up
