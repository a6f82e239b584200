// How many concepts there are, and how many of them have a parent.
MATCH (concept:Concept {workspace: $workspace, thesaurus: $thesaurus})
RETURN count(*) AS concepts,
       count(CASE WHEN COUNT { (concept)-[:BROADER]->() } > 0 THEN true END) AS children
