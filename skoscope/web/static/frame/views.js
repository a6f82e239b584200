// Every view. Each is the module of its name in views/.

export const VIEWS = {
  start: { title: "Start" },
  map: { title: "Map", needs: ["thesaurus"] },
  choose: { title: "Best fit", needs: ["thesaurus", "corpus"] },
  advice: { title: "Advice", needs: ["token", "thesaurus", "corpus"] },
  evaluation: { title: "Evaluation", needs: ["thesaurus", "corpus"] },
  search: { title: "Search", needs: ["thesaurus", "corpus"] },
  text: { title: "Try a text", needs: ["thesaurus"] },
  compare: { title: "Compare", needs: ["thesaurus"] },
  schemes: { title: "Schemes", needs: ["thesaurus"] },
  translation: { title: "Translation", needs: ["token", "thesaurus"] },
  quality: { title: "Quality", needs: ["thesaurus"] },
  review: { title: "Review", needs: ["token", "thesaurus"] },
  history: { title: "History", needs: ["token", "thesaurus"] },
  query: { title: "Query", needs: ["thesaurus"] },
  export: { title: "Export", needs: ["thesaurus"] },
  concept: { title: "Concept", needs: ["thesaurus"], unlisted: true },
  "sign-in": { title: "Sign in", unlisted: true },
};
