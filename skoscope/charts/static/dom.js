// Building elements. Strings only ever become text nodes, so a label cannot become markup.

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.flat(Infinity).filter(Boolean));
  return made;
}

/** Only a web address becomes a link. Anything else stays text. */
export function webLink(uri, text = uri) {
  const web = /^https?:\/\//i.test(uri);
  return web ? element("a", { href: uri, target: "_blank", rel: "noreferrer" }, text) : text;
}

const numberFormats = [2, 1, 0].map(
  (digits) => new Intl.NumberFormat("en", { maximumFractionDigits: digits }),
);

/** With fewer decimals the larger it is. */
export function formatNumber(value) {
  if (value === null) return "none";
  const size = Math.abs(value);
  const format = numberFormats[(size >= 10) + (size >= 100)];
  return (value <= -0.005 ? "−" : "") + format.format(size);
}

export function formatValue(value, { unit }) {
  return formatNumber(value) + (unit && value !== null ? ` ${unit}` : "");
}
