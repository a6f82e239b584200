MATCH (node:SkoscopeStaged {workspace: $workspace})
RETURN DISTINCT node.thesaurus AS thesaurus
