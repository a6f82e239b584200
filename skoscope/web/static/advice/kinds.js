// The kinds of proposal in plain words: what each finds, and what accepting it means.

export const KINDS = {
  block: {
    name: "Misleading word",
    finds: "A label that means something else in these documents.",
    means: "Indexing stops giving the concept for this word. The published thesaurus stays as it is.",
  },
  synonym: {
    name: "Synonym",
    finds: "Another name that the documents use for a concept.",
    means: "The words become an alternative label, which is published with the thesaurus.",
  },
  hint: {
    name: "Hint",
    finds: "Words that point to a concept without naming it.",
    means: "Indexing takes the words as a sign of the concept. They are not published as a label.",
  },
  concept: {
    name: "New concept",
    finds: "A frequent topic that the thesaurus lacks.",
    means: "The thesaurus gets a new concept.",
  },
  split: {
    name: "Split",
    finds: "An overused concept that has clear subtopics.",
    means: "The concept gets these subtopics as narrower concepts.",
  },
  merge: {
    name: "Merge",
    finds: "Unused concepts below one that is much used.",
    means: "The unused concepts are retired, and the broader one takes their labels.",
  },
  branch: {
    name: "Unused branch",
    finds: "A branch with more detail than the documents need.",
    means: "The unused concepts are retired, and their broader ones take their labels.",
  },
};
