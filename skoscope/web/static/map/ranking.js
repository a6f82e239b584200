// The analysis as a ranked list.
import { swatch } from "../charts/details.js";
import { formatValue } from "../charts/dom.js";
import { get, path } from "../frame/api.js";
import { context, ofThesaurus } from "../frame/context.js";
import { button, element, formatNumber, later } from "../frame/parts.js";
import { change } from "../frame/router.js";
import { hrefOfConcept } from "./place.js";

export const LISTED = 50;
const ONE_ORDER = ["overused", "underused"];

/** A count is the concept's own, while a colour is its whole branch's, so the two are not paired. */
function entry(map, { uri, label, value, observed, expected, misleading }, byCount) {
  const node = map.nodeOf(uri);
  const number = byCount
    ? `${formatNumber(observed)} / ${formatNumber(expected)}`
    : formatValue(value, map.scale);
  const link = element(
    "a",
    { href: hrefOfConcept(uri), title: misleading ? `${label}: “${misleading.wording}” misleads` : label },
    !byCount && swatch(map, node),
    element("span", {}, map.labels[node] ?? label),
    misleading && element("em", {}, "misleading"),
    element("small", {}, number),
  );
  link.dataset.uri = uri;
  return element("li", {}, link);
}

export function rankingOf(map, { kind, query: { analysis, ...query }, lowest }, onListed, signal) {
  const byCount = ONE_ORDER.includes(analysis);
  const asked = { ...query, language: context.language, limit: LISTED, lowest: lowest && !byCount };
  const list = get(ofThesaurus(path`/analyses/${analysis}`), asked, signal).then(({ items }) => {
    setTimeout(onListed);
    if (!items.length) return element("p", { className: "muted" }, "Nothing stands out.");
    return element(
      "ol",
      {},
      items.map((item) => entry(map, item, byCount)),
    );
  });
  const order = byCount
    ? element("small", {}, "found / expected")
    : button(
        lowest ? "Lowest first" : "Highest first",
        () => change({ lowest: !lowest }),
        "quiet small",
      );
  return [
    element("header", {}, element("h2", {}, kind.title), order, element("p", {}, kind.description)),
    later(list),
  ];
}

/** Marks the selected concept, and keeps the links in step with the other choices. */
export function markRanked(container, uri) {
  for (const link of container.querySelectorAll("ol a")) {
    link.ariaCurrent = link.dataset.uri === uri ? "true" : null;
    link.href = hrefOfConcept(link.dataset.uri);
  }
}
