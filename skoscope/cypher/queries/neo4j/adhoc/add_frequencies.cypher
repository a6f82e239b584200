MATCH (stored:AnnotationSet) WHERE elementId(stored) = $id
UNWIND $rows AS row
MATCH (concept:Concept {uri: row.uri, workspace: $workspace, thesaurus: $thesaurus})
CREATE (concept)-[:FREQUENCY {
  documents: row.documents, occurrences: row.occurrences, cumulated: row.cumulated
}]->(stored)
WITH stored, count(*) AS added
SET stored.links = stored.links + added
