UNWIND $rows AS row
CREATE (node:SkoscopeStaged {workspace: $workspace, thesaurus: $thesaurus})
SET node += row
RETURN collect(elementId(node)) AS ids
