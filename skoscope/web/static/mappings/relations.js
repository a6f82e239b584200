// The relations of mappings, as the workbench names them.

/** Each is [name, what it says of the second concept]. */
export const RELATIONS = {
  exactMatch: ["Exact", "means the same as"],
  closeMatch: ["Close", "means nearly the same as"],
  broadMatch: ["Broader", "is broader than"],
  narrowMatch: ["Narrower", "is narrower than"],
  relatedMatch: ["Related", "is related to"],
};

export const relationName = (relation) => RELATIONS[relation]?.[0] ?? relation;

export const FILE_KINDS = "SSSOM, SKOS, the Alignment format or a table of pairs.";
