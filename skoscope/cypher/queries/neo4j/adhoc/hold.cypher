// Writing takes a lock, so two queries do not add the same set.
MATCH (thesaurus:Thesaurus {workspace: $workspace, name: $thesaurus})
SET thesaurus.workspace = $workspace
RETURN thesaurus.revision
