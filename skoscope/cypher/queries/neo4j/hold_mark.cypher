// Writing takes a lock, so two copies of a workspace cannot both build on the same revision.
MERGE (thesaurus:Thesaurus {workspace: $workspace, name: $thesaurus})
SET thesaurus.workspace = $workspace
RETURN thesaurus.revision AS revision, thesaurus.tokens AS tokens, thesaurus.digest AS digest
