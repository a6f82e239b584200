// Every view. Each is the module of its name in views/. The tabs of a group stand together.

export const VIEWS = {
  start: { title: "Start", group: "overview" },
  map: { title: "Map", group: "overview", needs: ["thesaurus"] },
  choose: { title: "Best fit", group: "documents", needs: ["thesaurus", "corpus"] },
  evaluation: { title: "Evaluation", group: "documents", needs: ["thesaurus", "corpus"] },
  search: { title: "Search", group: "documents", needs: ["thesaurus", "corpus"] },
  text: { title: "Try a text", group: "documents", needs: ["thesaurus"] },
  correct: { title: "Correct", group: "documents", needs: ["token", "thesaurus", "corpus"] },
  advice: { title: "Advice", group: "documents", needs: ["token", "thesaurus", "corpus"] },
  review: { title: "Review", group: "editing", needs: ["token", "thesaurus"] },
  translation: { title: "Translation", group: "editing", needs: ["token", "thesaurus"] },
  mappings: { title: "Mappings", group: "editing", needs: ["token", "thesaurus"] },
  schemes: { title: "Schemes", group: "editing", needs: ["thesaurus"] },
  quality: { title: "Quality", group: "editing", needs: ["thesaurus"] },
  history: { title: "History", group: "versions", needs: ["token", "thesaurus"] },
  compare: { title: "Compare", group: "versions", needs: ["thesaurus"] },
  query: { title: "Query", group: "data", needs: ["thesaurus"] },
  export: { title: "Export", group: "data", needs: ["thesaurus"] },
  concept: { title: "Concept", needs: ["thesaurus"], unlisted: true },
  "sign-in": { title: "Sign in", unlisted: true },
};
