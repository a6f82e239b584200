UNWIND $rows AS id
MATCH (node {workspace: $workspace, thesaurus: $thesaurus}) WHERE elementId(node) = id
SET node:SkoscopeStaged
