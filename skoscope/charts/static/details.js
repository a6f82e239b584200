// What there is to say about one concept.
import { element, formatNumber, formatValue, webLink } from "./dom.js";
import { themed } from "./shades.js";

const MOST_LINKS = 60;

export function swatch(map, node) {
  const made = element("i", { className: "swatch" });
  made.style.background = themed(map.fill(node));
  return made;
}

/** The value in words, then the numbers behind it. */
export function figuresOf(map, node) {
  const { scale } = map;
  const value = map.values[node];
  const rows = [
    ...map.figures.map(([caption, values]) => [caption, formatNumber(values[node])]),
    [scale.name, formatValue(value, scale)],
    ["Concepts below", formatNumber(map.hyponyms[node])],
  ];
  const side = Math.abs(value) < scale.to / 10 ? "middle" : value < 0 ? "low" : "high";
  const worded = scale.diverging && value !== null;
  return element(
    "div",
    { className: "figures" },
    worded && element("p", { className: "verdict" }, swatch(map, node), scale[side]),
    element("dl", {}, rows.flatMap(([dt, dd]) => [element("dt", {}, dt), element("dd", {}, dd)])),
  );
}

/** The panel's content. `linkTo(parent, child)` gives the address of a child under that parent. */
export function detailsOf(map, node, linkTo) {
  const [words, passages] = map.evidence[node] ?? [[], []];
  const link = (target, href) => element("a", { href }, swatch(map, target), map.labels[target]);
  const links = (nodes, hrefOf) => [
    ...map.inOrder(nodes).slice(0, MOST_LINKS).map((target) => link(target, hrefOf(target))),
    ...(nodes.length > MOST_LINKS ? [`and ${formatNumber(nodes.length - MOST_LINKS)} more`] : []),
  ];
  return [
    element("h3", {}, map.labels[node]),
    element("p", { className: "uri" }, webLink(map.uri(node))),
    figuresOf(map, node),
    map.misleading[node] ? misleadingNote(...map.misleading[node]) : [],
    part("Words that matched", "words", words.map(wording)),
    part("In the documents", "passages", passages.map(quotation)),
    part("Broader", "links", links(map.parents[node], (parent) => linkTo(parent, node))),
    part("Narrower", "links", links(map.childrenOf(node), (child) => linkTo(node, child))),
  ].flat();
}

export function misleadingNote(wording, reason, ...quotations) {
  const verdict = element("b", {}, `Misleading label: “${wording}”. `);
  return element("div", { className: "misleading" }, element("p", {}, verdict, reason), quotations);
}

function part(heading, className, items) {
  return items.length ? [element("h4", {}, heading), element("div", { className }, items)] : [];
}

function wording([text, count]) {
  return element("span", {}, text, " ", element("small", {}, `${formatNumber(count)}×`));
}

export function quotation([id, before, match, after]) {
  const source = element("cite", {}, id);
  return element("blockquote", {}, before, element("mark", {}, match), after, " ", source);
}
