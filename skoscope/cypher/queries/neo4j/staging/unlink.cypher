// Links go first, from their lower end, since one parent may have too many for a transaction.
// Setting the label locks the node, so it cannot become a concept after it has been looked at.
UNWIND $rows AS id
MATCH (node:SkoscopeStaged {workspace: $workspace, thesaurus: $thesaurus}) WHERE elementId(node) = id
SET node:SkoscopeStaged
WITH node WHERE NOT node:Concept
MATCH (node)-[link]->()
DELETE link
