// Nodes from outside the thesaurus must not count as a concept's hyponyms.
UNWIND $rows AS id
MATCH (concept) WHERE elementId(concept) = id
MATCH (concept)<-[link:BROADER]-(child)
WHERE NOT coalesce(child.workspace = $workspace AND child.thesaurus = $thesaurus, false)
DELETE link
