// Writing takes a lock, so nobody changes these nodes until the transaction ends.
MATCH (concept:Concept {workspace: $workspace, thesaurus: $thesaurus})
SET concept.workspace = $workspace
