MATCH (mark:Thesaurus {workspace: $workspace, name: $thesaurus})
SET mark.name = $name, mark.tokens = $tokens
WITH count(*) AS marks
MATCH (node:Concept|AnnotationSet {workspace: $workspace, thesaurus: $thesaurus})
SET node.thesaurus = $name
