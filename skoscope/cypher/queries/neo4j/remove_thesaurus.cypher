MATCH (node:Concept|AnnotationSet|Thesaurus {workspace: $workspace})
WHERE CASE WHEN node:Thesaurus THEN node.name ELSE node.thesaurus END = $thesaurus
DETACH DELETE node
