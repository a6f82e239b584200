// Which revision the graph holds, and a digest of its content as it was pushed.
MATCH (thesaurus:Thesaurus {workspace: $workspace, name: $thesaurus})
RETURN thesaurus.revision AS revision, thesaurus.tokens AS tokens, thesaurus.digest AS digest
