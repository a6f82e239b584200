// The analysis as a ranked list.
import { swatch } from "../charts/details.js";
import { formatValue } from "../charts/dom.js";
import { download, get, path } from "../frame/api.js";
import { context, ofThesaurus } from "../frame/context.js";
import { button, element, formatNumber, later, link, row } from "../frame/parts.js";
import { change, href, place } from "../frame/router.js";
import { hrefOfConcept } from "./place.js";

export const LISTED = 50;

/** A count is the concept's own, while a colour is its whole branch's, so the two are not paired. */
function entry(map, { uri, label, value, observed, expected, misleading }, byCount) {
  const node = map.nodeOf(uri);
  const number = byCount
    ? `${formatNumber(observed)} / ${formatNumber(expected)}`
    : formatValue(value, map.scale);
  const made = element(
    "a",
    { href: hrefOfConcept(uri), title: misleading ? `${label}: “${misleading.wording}” misleads` : label },
    !byCount && swatch(map, node),
    element("span", {}, map.labels[node] ?? label),
    misleading && element("em", {}, "misleading"),
    element("small", {}, number),
  );
  made.dataset.uri = uri;
  return element("li", {}, made);
}

/** The whole list or the map as a file, with all the choices in view. Gives the service's warnings. */
export function downloadAnalysis({ query: { analysis, ...query }, lowest }, format) {
  return download(ofThesaurus(path`/analyses/${analysis}/export`), analysisFile(analysis, format), {
    query: { ...query, format, lowest, language: context.shownLanguage },
  });
}

export const analysisFile = (analysis, format) => `${context.thesaurus}-${analysis}.${format}`;

export function rankingOf(map, choice, onListed, signal) {
  const { kind, lowest } = choice;
  const { analysis, ...query } = choice.query;
  const byCount = Boolean(kind.scale.side);
  const entries = element("ol");
  const more = button("Show more", () => extend(), "quiet small");
  async function extend() {
    const asked = { ...query, language: context.shownLanguage, lowest, offset: entries.children.length, limit: LISTED + 1 };
    const { items } = await get(ofThesaurus(path`/analyses/${analysis}`), asked, signal);
    entries.append(...items.slice(0, LISTED).map((item) => entry(map, item, byCount)));
    more.hidden = items.length <= LISTED;
    setTimeout(onListed);
  }
  const files = row(
    more,
    button("Download the list", () => downloadAnalysis(choice, "csv"), "quiet small"),
    link("Export the map", href("export", { ...place().params, path: null, concept: null }), "button quiet small"),
  );
  const list = extend().then(() =>
    entries.children.length ? [entries, files] : element("p", { className: "muted" }, "Nothing stands out."),
  );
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
  for (const each of container.querySelectorAll("ol a")) {
    each.ariaCurrent = each.dataset.uri === uri ? "true" : null;
    each.href = hrefOfConcept(each.dataset.uri);
  }
}
