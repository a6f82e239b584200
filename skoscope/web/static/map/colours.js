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

/** Spreads the small values over more of the ramp. The numbers shown stay as they are. */
function logarithmic(colours) {
  const { scale, fills, values } = colours;
  const [span, grey] = [Math.log1p(scale.to - scale.from), fills.length - 1];
  const share = (value) => Math.min(1, Math.log1p(Math.max(0, value - scale.from)) / span);
  const shades = values.map((value) =>
    value === null ? grey : Math.round((grey - 1) * share(value)),
  );
  return { ...colours, shades, scale: { ...scale, halfway: scale.from + Math.expm1(span / 2) } };
}

/** Gives the colours of a choice. It keeps the last few, so that Back needs no request. */
export function colourer(signal) {
  const kept = new Map();
  return async ({ kind, query, log }) => {
    const key = JSON.stringify(query);
    if (!kept.has(key)) kept.set(key, get(ofThesaurus("/map/values"), query, signal));
    if (kept.size > KEPT) kept.delete(kept.keys().next().value);
    const colours = await kept.get(key).catch((error) => {
      kept.delete(key);
      throw error;
    });
    return log && !kind.scale.diverging ? logarithmic(colours) : colours;
  };
}
