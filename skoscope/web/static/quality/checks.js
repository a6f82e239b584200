// The checks and their severities, in plain words.

export const SEVERITIES = {
  error: { name: "Errors", sign: "✕", means: "These break the rules of SKOS." },
  warning: { name: "Warnings", sign: "!", means: "Allowed, but probably mistakes." },
  info: { name: "Remarks", sign: "i", means: "Worth knowing, and often intended." },
};

export const CHECKS = {
  "scheme-clashes": "Schemes that are also concepts",
  "label-clashes": "Labels in two roles",
  "several-preferred-labels": "Two preferred labels in one language",
  "relation-clashes": "Concepts both related and broader",
  "collection-clashes": "Collections that are also concepts",
  "mapping-clashes": "Mappings that contradict each other",
  cycles: "Circles in the hierarchy",
  "reflexive-relations": "Concepts linked to themselves",
  orphans: "Concepts without any link",
  clusters: "Groups cut off from the rest",
  "tops-with-parents": "Top concepts with a broader one",
  "omitted-top-concepts": "Schemes without a top concept",
  "solely-transitive-links": "Indirect links with no path behind them",
  "misused-mappings": "Mappings within one scheme",
  "missing-labels": "Missing preferred labels",
  "empty-labels": "Empty labels",
  "unprintable-characters": "Invisible characters in labels",
  "overlapping-labels": "Labels that concepts share",
  "language-tags": "Texts with no valid language",
  "no-common-language": "No language common to all concepts",
  "ambiguous-notations": "Ambiguous notations",
  "undefined-terms": "Terms that SKOS does not define",
  "redundant-links": "Redundant broader links",
  "valueless-associations": "Related links between close neighbours",
  "unidirectional-relations": "Links stated in one direction only",
  "incomplete-languages": "Missing translations",
  "undocumented-concepts": "Concepts without a definition or note",
  "missing-out-links": "Concepts with no link to the outside",
  "non-http-uris": "Identifiers that are no web address",
};
