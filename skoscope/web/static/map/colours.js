// The values of an analysis, as colours.
import { get } from "../frame/api.js";
import { ofThesaurus } from "../frame/context.js";

const KEPT = 8;

/** A grey map, for when there are no values. */
export function blank({ labels, revision }) {
  const shades = new Uint8Array(labels.length);
  const values = new Array(labels.length).fill(null);
  return {
    revision,
    shades,
    values,
    fills: ["#eff1f4"],
    inks: ["#000000"],
    figures: [],
    scale: { name: "Value" },
  };
}

/** Gives the colours of a choice. It keeps the last few, so that Back needs no request. */
export function colourer(signal) {
  const kept = new Map();
  return async ({ query }) => {
    const key = JSON.stringify(query);
    if (!kept.has(key)) kept.set(key, get(ofThesaurus("/map/values"), query, signal));
    if (kept.size > KEPT) kept.delete(kept.keys().next().value);
    return kept.get(key).catch((error) => {
      kept.delete(key);
      throw error;
    });
  };
}
