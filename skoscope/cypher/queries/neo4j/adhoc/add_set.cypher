CREATE (stored:AnnotationSet {workspace: $workspace, thesaurus: $thesaurus, links: 0})
SET stored += $properties
RETURN elementId(stored) AS id
