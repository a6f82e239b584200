UNWIND $rows AS id
MATCH (node:SkoscopeStaged {workspace: $workspace, thesaurus: $thesaurus}) WHERE elementId(node) = id
SET node:SkoscopeStaged
WITH node WHERE NOT node:Concept
DETACH DELETE node
