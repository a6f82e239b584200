// Terms whose neighbours differ between the two sides.
import { element, formatNumber, formatPercent } from "../frame/parts.js";

const MOST_NAMED = 6;

function neighbours(labels, count) {
  const more = count - Math.min(labels.length, MOST_NAMED);
  return count
    ? [labels.slice(0, MOST_NAMED).join("; "), more > 0 && element("small", {}, ` and ${formatNumber(more)} more`)]
    : element("small", {}, "none");
}

/** The columns of their table. `termOf` shows a term. */
export function deviationColumns(termOf) {
  return [
    ["Term", termOf],
    ["Neighbours gained", (term) => neighbours(term.gained, term.gained_count)],
    ["Neighbours lost", (term) => neighbours(term.lost, term.lost_count)],
    ["Alike", ({ similarity }) => formatPercent(similarity), "number"],
  ];
}

/** Only sides that are the same are 100% alike, however many terms they have. */
export const likeness = (share) => formatPercent(share < 1 ? Math.min(share, 0.999) : share, 1);
