COPY Checked (id, concept, top, parents, matches, ancestors, workspace, thesaurus) FROM $rows
