// `links` counts those that should be there, so a set that lacks a concept is not taken for whole.
MATCH (stored:AnnotationSet) WHERE elementId(stored) = $id
SET stored.links = stored.links + size($rows)
WITH stored
UNWIND $rows AS row
MATCH (concept:Concept {uri: row.uri, workspace: $workspace, thesaurus: $thesaurus})
CREATE (concept)-[:FREQUENCY {
  documents: row.documents, occurrences: row.occurrences, cumulated: row.cumulated
}]->(stored)
