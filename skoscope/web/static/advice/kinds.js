// The two lists of advice, and its kinds in plain words: what each finds, and what accepting it means.

export const SECTIONS = { thesaurus: "Changes to the thesaurus", indexer: "Rules for the indexer" };

export const KINDS = {
  concept: {
    section: "thesaurus",
    name: "New concept",
    finds: "A term of the documents that the thesaurus lacks.",
    means: "The thesaurus gets a new concept. Press Change to give it another label or parent.",
  },
  synonym: {
    section: "thesaurus",
    name: "Synonym",
    finds: "Another name that the documents use for a concept.",
    means: "The words become an alternative label, which is published with the thesaurus.",
  },
  label: {
    section: "thesaurus",
    name: "Misleading label",
    finds: "An alternative label that names something else.",
    means: "The concept loses this label, also in the published thesaurus.",
  },
  move: {
    section: "thesaurus",
    name: "Misplaced concept",
    finds: "A concept that fits another parent much better.",
    means: "The concept gets the new parent in place of the old one, and takes its branch with it.",
  },
  block: {
    section: "indexer",
    name: "Block",
    finds: "A word that has another sense in these documents.",
    means: "Indexing stops giving the concept for this word. The published thesaurus stays as it is.",
  },
  hint: {
    section: "indexer",
    name: "Hint",
    finds: "A word that means a concept, but is no label for it.",
    means: "Indexing takes the words as a sign of the concept. They are not published as a label.",
  },
};

/** The title of the list that a queued piece of advice belongs to. */
export const sectionOf = ({ evidence }) => SECTIONS[KINDS[evidence.kind]?.section ?? "thesaurus"];
