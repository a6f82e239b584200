COPY Concept (
  uri, label, assignable, prefLabels, altLabels, hiddenLabels, notations,
  exactMatch, closeMatch, broadMatch, narrowMatch, relatedMatch, workspace, thesaurus, number
) FROM $rows
