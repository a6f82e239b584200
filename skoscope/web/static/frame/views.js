// Every view. Each is the module of its name in views/. Its tab stands in the group of the job that it serves.

export const GROUPS = {
  overview: "Get an overview",
  indexing: "Index and search",
  editing: "Improve the thesaurus",
  versions: "Follow changes",
  data: "Take data out",
};

export const VIEWS = {
  start: { title: "Start", group: "overview" },
  map: { title: "Map", group: "overview", needs: ["thesaurus"] },
  choose: { title: "Best fit", group: "overview", needs: ["thesaurus", "corpus"] },
  text: { title: "Try a text", group: "indexing", needs: ["thesaurus"] },
  correct: { title: "Correct", group: "indexing", needs: ["token", "thesaurus", "corpus"] },
  evaluation: { title: "Evaluation", group: "indexing", needs: ["thesaurus", "corpus"] },
  search: { title: "Search", group: "indexing", needs: ["thesaurus", "corpus"] },
  advice: { title: "Advice", group: "editing", needs: ["token", "thesaurus", "corpus"] },
  review: { title: "Review", group: "editing", needs: ["token", "thesaurus"] },
  quality: { title: "Quality", group: "editing", needs: ["thesaurus"] },
  translation: { title: "Translation", group: "editing", needs: ["token", "thesaurus"] },
  mappings: { title: "Mappings", group: "editing", needs: ["token", "thesaurus"] },
  schemes: { title: "Schemes", group: "editing", needs: ["thesaurus"] },
  history: { title: "History", group: "versions", needs: ["token", "thesaurus"] },
  compare: { title: "Compare", group: "versions", needs: ["thesaurus"] },
  query: { title: "Query", group: "data", needs: ["thesaurus"] },
  export: { title: "Export", group: "data", needs: ["thesaurus"] },
  concept: { title: "Concept", needs: ["thesaurus"], unlisted: true },
  "sign-in": { title: "Sign in", unlisted: true },
};
