MATCH (node:Concept|AnnotationSet {workspace: $workspace, thesaurus: $thesaurus})
RETURN elementId(node) AS id
