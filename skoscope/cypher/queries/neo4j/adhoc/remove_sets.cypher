MATCH (stored:AnnotationSet {workspace: $workspace, thesaurus: $thesaurus})
WHERE NOT stored.name IN $kept
DETACH DELETE stored
