// The edits, in a librarian's words. `asks` maps the keys of an edit to [label, type or options].
// One without a group is reached only from the thing that it changes or removes.

const NOTES = [
  "scopeNote",
  "definition",
  "example",
  "note",
  "historyNote",
  "editorialNote",
  "changeNote",
];
const RELATIONS = ["exactMatch", "closeMatch", "broadMatch", "narrowMatch", "relatedMatch"];
const language = ["Language", "language"];

export const KINDS = {
  "add-label": {
    group: "Words",
    title: "Add a label",
    asks: { text: ["Label"], kind: ["Kind", ["alternative", "hidden", "preferred"]], language },
    done: "The label is added.",
  },
  rename: {
    group: "Words",
    title: "Rename",
    about: "The former preferred label stays as an alternative one.",
    asks: { text: ["New preferred label"], language },
    done: "The concept is renamed.",
  },
  "add-note": {
    group: "Words",
    title: "Add a note",
    asks: { text: ["Note", "prose"], kind: ["Kind", NOTES], language },
    done: "The note is added.",
  },
  "set-note": {
    title: "Change the note",
    asks: { text: ["Note", "prose"] },
    done: "The note is changed.",
  },
  "add-notation": {
    group: "Words",
    title: "Add a notation",
    asks: { text: ["Notation"] },
    done: "The notation is added.",
  },
  block: {
    group: "Indexing",
    title: "Block a word",
    about:
      "The indexer no longer assigns the concept for this word or phrase. The labels stay as they are.",
    asks: { text: ["Word or phrase"] },
    done: "The word is blocked.",
  },
  hint: {
    group: "Indexing",
    title: "Add a hint",
    about: "The indexer also assigns the concept for this word or phrase, though it is no label.",
    asks: { text: ["Word or phrase"] },
    done: "The hint is added.",
  },
  exclude: {
    group: "Indexing",
    title: "Never assign",
    about: "The indexer leaves this concept out.",
    done: "The concept is left out of indexing.",
  },
  create: {
    group: "Structure",
    title: "Add a narrower concept",
    asks: { label: ["Preferred label"], language },
    done: "The concept is added.",
  },
  move: {
    group: "Structure",
    title: "Move",
    about: "The concept takes its branch with it.",
    asks: { parent: ["New parent", "concept"], old_parent: ["In place of", "parent"] },
    optional: ["old_parent"],
    done: "The concept is moved.",
  },
  "add-parent": {
    group: "Structure",
    title: "Add a parent",
    asks: { parent: ["Parent", "concept"] },
    done: "The parent is added.",
  },
  "add-related": {
    group: "Structure",
    title: "Add a related concept",
    asks: { other: ["Related concept", "concept"] },
    done: "The link is added.",
  },
  "add-mapping": {
    group: "Structure",
    title: "Add a mapping",
    asks: { uri: ["URI in the other thesaurus"], relation: ["Relation", RELATIONS] },
    done: "The mapping is added.",
  },
  split: {
    group: "Structure",
    title: "Split",
    about: "Each new concept takes its label from this one, if this one has it.",
    asks: {
      labels: ["The new concepts’ labels, one on each line", "lines"],
      replace: ["They replace this concept, rather than stand below it", "tick"],
      language,
    },
    optional: ["replace"],
    done: "The concept is split.",
  },
  merge: {
    group: "Retiring",
    title: "Merge into another concept",
    about:
      "The other concept gets this one’s labels, notes, narrower concepts, groups and documents. This one is deprecated.",
    asks: { into: ["Merge into", "concept"] },
    done: "The concepts are merged.",
  },
  deprecate: {
    group: "Retiring",
    title: "Deprecate",
    about: "The concept leaves the hierarchy and keeps its URI. Its narrower concepts move up.",
    asks: { replacement: ["Replacement, if any", "concept"] },
    optional: ["replacement"],
    done: "The concept is deprecated.",
  },
  delete: {
    group: "Retiring",
    title: "Delete",
    about:
      "For a concept that was made by mistake: nothing of it stays, and its narrower concepts move up. One that was released or assigned has to be deprecated instead.",
    done: "The concept is deleted.",
  },
  "add-replacement": {
    title: "Add a replacement",
    about: "Documents follow a deprecated concept to its replacement, if it has exactly one.",
    asks: { replacement: ["Replacement", "concept"] },
    done: "The replacement is added.",
  },
  "remove-replacement": { done: "The replacement is removed." },
  "remove-notation": { done: "The notation is removed." },
  "remove-label": { done: "The label is removed." },
  "remove-note": { done: "The note is removed." },
  "remove-parent": { done: "The parent is removed." },
  "remove-related": { done: "The link is removed." },
  "remove-mapping": { done: "The mapping is removed." },
  "lift-block": { fixed: { edit: "block", lift: true }, done: "The block is lifted." },
  "lift-hint": { fixed: { edit: "hint", lift: true }, done: "The hint is removed." },
  include: { fixed: { edit: "exclude", lift: true }, done: "The concept is assigned again." },
};
