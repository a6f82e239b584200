// What a query can ask for, in each language. A group is [title, [[text to insert, meaning], …]].
import { element } from "../frame/parts.js";

const SCHEMAS = {
  cypher: [
    [
      "Nodes and links",
      [
        ["(c:Concept)", "a concept"],
        ["-[:BROADER]->", "to a parent"],
        ["-[:RELATED]-", "to a related concept"],
        ["-[f:FREQUENCY]->", "to a set that uses the concept or its branch"],
        ["(s:AnnotationSet)", "an annotation set"],
      ],
    ],
    [
      "A concept has",
      [
        ["c.uri", "its URI"],
        ["c.label", "the label that is shown"],
        ["c.prefLabels", "preferred labels, such as Apples@en"],
        ["c.altLabels", "synonyms"],
        ["c.hiddenLabels", "hidden labels"],
        ["c.notations", "notations"],
        ["c.depth", "its level in the hierarchy"],
        ["c.hyponyms", "the number of concepts below it"],
        ["c.assignable", "whether it can be a subject"],
        ...["exact", "close", "broad", "narrow", "related"].map((kind) => [`c.${kind}Match`, `URIs of ${kind} matches`]),
      ],
    ],
    [
      "A frequency has",
      [
        ["f.documents", "documents with the concept"],
        ["f.occurrences", "how often it was found"],
        ["f.cumulated", "the documents of each concept in its branch, added up"],
      ],
    ],
    [
      "An annotation set has",
      [
        ["s.name", "its name, such as theses/manual"],
        ["s.corpus", "the name of its corpus"],
        ["s.documents", "the number of its documents"],
      ],
    ],
  ],
  sparql: [
    [
      "Kinds of things",
      [
        ["a skos:Concept", "a concept"],
        ["a skos:ConceptScheme", "a scheme"],
        ["a skos:Collection", "a collection"],
      ],
    ],
    [
      "Texts",
      [
        ["skos:prefLabel", "a preferred label"],
        ["skos:altLabel", "a synonym"],
        ["skos:hiddenLabel", "a hidden label"],
        ["skos:notation", "a notation"],
        ["skos:definition", "a definition"],
        ["skos:scopeNote", "a scope note"],
      ],
    ],
    [
      "Links",
      [
        ["skos:broader", "to a parent"],
        ["skos:broader+", "to any concept above"],
        ["skos:narrower", "to a child"],
        ["skos:related", "to a related concept"],
        ["skos:exactMatch", "to the same concept elsewhere"],
        ["skos:inScheme", "to its scheme"],
        ["skos:member", "from a collection to a member"],
      ],
    ],
  ],
};

export function schemaOf(language, onInsert) {
  const entry = ([text, meaning]) =>
    element(
      "li",
      {},
      element("button", { type: "button", onclick: () => onInsert(text) }, text),
      " ",
      element("small", {}, meaning),
    );
  return SCHEMAS[language].flatMap(([title, entries]) => [element("h3", {}, title), element("ul", {}, entries.map(entry))]);
}
