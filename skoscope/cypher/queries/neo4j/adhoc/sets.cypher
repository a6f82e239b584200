// A set is no longer whole if concepts were deleted, and their links with them.
MATCH (stored:AnnotationSet {workspace: $workspace, thesaurus: $thesaurus})
RETURN stored.name, stored.version, stored.links = COUNT { (stored)<-[:FREQUENCY]-() } AS whole
