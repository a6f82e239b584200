MATCH (node:SkoscopeStaged {workspace: $workspace, thesaurus: $thesaurus})
RETURN elementId(node) AS id, node:Concept|AnnotationSet AS shown
