MATCH (thesaurus:Thesaurus {workspace: $workspace, name: $thesaurus})
SET thesaurus.revision = $revision, thesaurus.tokens = $tokens, thesaurus.digest = $digest
