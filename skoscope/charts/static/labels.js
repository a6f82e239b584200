// Searching the labels that a page holds.

const MOST_FOUND = 10;

const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

/** Finds the labels that hold every word: those that begin with the query first, then the shortest. */
export function labelSearch(labels) {
  let folded;
  return (text) => {
    folded ??= labels.map(fold);
    const query = fold(text);
    const words = query.split(/\s+/);
    const found = [];
    folded.forEach((label, node) => {
      if (words.every((word) => label.includes(word))) {
        found.push({ node, rank: label.length + (label.startsWith(query) ? 0 : 1e6) });
      }
    });
    return found.sort((a, b) => a.rank - b.rank).slice(0, MOST_FOUND).map(({ node }) => node);
  };
}
