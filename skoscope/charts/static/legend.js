// The colours in words.
import { element, formatValue } from "./dom.js";
import { themed } from "./shades.js";

/** `onHatch` hears when the reader asks for stripes, which tell the two sides apart in grey. */
export function legendOf({ scale, fills }, onHatch, checked = false) {
  const ramp = element("div", { className: "ramp" });
  ramp.style.background = `linear-gradient(to right, ${fills.slice(0, -1).map(themed)})`;
  const stop = (words, value) =>
    element("span", {}, `${words} `, element("small", {}, words ? `(${formatValue(value, scale)})` : formatValue(value, scale)));
  const stops = [
    stop(scale.low, scale.from),
    stop(scale.middle, scale.halfway),
    stop(scale.high, scale.to),
  ];
  const box = element("input", { type: "checkbox", checked, onchange: () => onHatch(box.checked) });
  return [
    element("div", { className: "key" }, ramp, stops),
    scale.diverging ? element("label", {}, box, `Stripe the ${scale.side < 0 ? "grey" : "red"} tiles`) : "",
  ];
}
