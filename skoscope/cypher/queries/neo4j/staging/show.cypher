// The other label comes off afterwards, as each change to a node takes room in this transaction.
UNWIND $rows AS id
MATCH (node:SkoscopeStaged {workspace: $workspace, thesaurus: $thesaurus}) WHERE elementId(node) = id
SET node:Concept
RETURN count(*) AS nodes
