// Some concepts as they stand, and whatever links to those that are to be removed.
// Only the edited ones have their links read, since a parent may have very many.
// Setting a property locks the node, so no direct edit can come between this and the writing.
CALL () {
  MATCH (concept:Concept {workspace: $workspace, thesaurus: $thesaurus})
  WHERE concept.uri IN $uris
  RETURN concept
  UNION
  MATCH (removed:Concept {workspace: $workspace, thesaurus: $thesaurus})<-[:BROADER|RELATED]-(concept)
  WHERE removed.uri IN $removed
  RETURN concept
}
SET concept.uri = concept.uri
WITH concept, concept.uri IN $edited AS edited
RETURN elementId(concept) AS id, properties(concept) AS properties,
       CASE WHEN edited THEN [(concept)-[:BROADER]->(parent) | parent.uri] ELSE [] END AS broader,
       CASE WHEN edited THEN [(concept)-[:RELATED]->(other) | other.uri] ELSE [] END AS related,
       CASE WHEN edited THEN COUNT {
         (concept)<-[:BROADER]-(child)
         WHERE NOT coalesce(child.workspace = $workspace AND child.thesaurus = $thesaurus, false)
       } ELSE 0 END AS strangers
