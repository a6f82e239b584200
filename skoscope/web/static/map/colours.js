// The values of an analysis, as colours.
import { get } from "../frame/api.js";
import { ofThesaurus } from "../frame/context.js";

/** A grey map, for when there are no values. */
export function blank({ labels, revision }) {
  const shades = new Uint8Array(labels.length);
  const values = new Array(labels.length).fill(null);
  return { revision, shades, values, fills: ["#eff1f4"], inks: ["#000000"], figures: [], scale: { name: "Value" } };
}

/** Spreads the small values over more of the ramp. The numbers shown stay as they are. */
function logarithmic(colours) {
  const { scale, fills, values } = colours;
  const [span, grey] = [Math.log1p(scale.to - scale.from), fills.length - 1];
  const share = (value) => Math.min(1, Math.log1p(Math.max(0, value - scale.from)) / span);
  const shades = values.map((value) => (value === null ? grey : Math.round((grey - 1) * share(value))));
  return { ...colours, shades, scale: { ...scale, halfway: scale.from + Math.expm1(span / 2) } };
}

export async function coloursOf({ kind, query, log }, signal) {
  const colours = await get(ofThesaurus("/map/values"), query, signal);
  return log && !kind.scale.diverging ? logarithmic(colours) : colours;
}
