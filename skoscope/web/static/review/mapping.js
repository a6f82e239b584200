// A proposed mapping: its two concepts side by side, the evidence, and the other choices.
import { get } from "../frame/api.js";
import { context } from "../frame/context.js";
import { button, element, formatNumber, later, link, row, webLink } from "../frame/parts.js";
import { href } from "../frame/router.js";
import { RELATIONS } from "../mappings/relations.js";
import { routeOf } from "./details.js";
import { part } from "./evidence.js";

export const isMapping = ({ source, edits }) =>
  source === "alignment" && edits.length === 1 && edits[0].edit === "add-mapping";

const scoreOf = ({ score }) => (score === null ? "" : score.toFixed(2));

function nameOf({ uri, label, thesaurus }) {
  if (thesaurus) return link(label, href("concept", { thesaurus, uri }));
  return label === uri ? webLink(uri) : label;
}

/** The way down from the top, the concept, and what is below it. */
function tree(concept) {
  const [path = [], ...otherPaths] = concept.paths;
  const step = (depth, className, ...content) => {
    const made = element("li", { className }, ...content);
    made.style.setProperty("--depth", depth);
    return made;
  };
  const more = concept.narrower_count - concept.narrower.length;
  return [
    element(
      "ol",
      { className: "lineage" },
      path.map((label, depth) => step(depth, "", label)),
      step(path.length, "own", nameOf(concept)),
      concept.narrower.map((label) => step(path.length + 1, "", label)),
      more > 0 && step(path.length + 1, "", `and ${formatNumber(more)} more`),
    ),
    otherPaths.length > 0 && element("p", {}, element("small", {}, "Also below: "), otherPaths.map((p) => p.at(-1)).join("; ")),
  ];
}

function side(title, concept) {
  return element(
    "section",
    { ariaLabel: `In ${title}` },
    element("h3", {}, title),
    tree(concept),
    concept.synonyms.length > 0 && element("p", {}, element("small", {}, "Other labels: "), concept.synonyms.join("; ")),
    concept.notes.map((note) => element("p", { className: "muted" }, note)),
  );
}

function drawn({ first, second, relation, runners_up: others, evidence, vocabulary }, proposal, change) {
  const mayChange = context.mayEdit && proposal.state === "open";
  const choose = (uri, how) => () => change([{ edit: "add-mapping", concept: first.uri, uri, relation: how }]);
  const option = ([key, [name]]) =>
    Object.assign(button(name, choose(second.uri, key), "small"), { ariaPressed: key === relation });
  const other = (concept) =>
    element(
      "li",
      {},
      element("div", {}, nameOf(concept), element("small", { className: "below" }, concept.paths[0]?.slice(-3).join(" › "))),
      element("small", {}, scoreOf(concept)),
      mayChange && Object.assign(button("Choose", choose(concept.uri, relation), "small"), { ariaLabel: `Choose ${concept.label}` }),
    );
  const suggested = proposal.evidence.second;
  const sureness = proposal.evidence.score === null ? "" : `, with the score ${scoreOf(proposal.evidence)}`;
  return element(
    "div",
    { className: "stack mapping" },
    element("p", {}, element("b", {}, second.label), ` in ${vocabulary} ${RELATIONS[relation][1]} `, element("b", {}, first.label), "."),
    mayChange && Object.assign(row(Object.entries(RELATIONS).map(option)), { role: "group", ariaLabel: "Relation" }),
    element("div", { className: "pair" }, side(context.thesaurus, first), side(vocabulary, second)),
    part(`Why ${suggested.label} was proposed${sureness}`, element("ul", {}, evidence.map((text) => element("li", {}, text)))),
    others.length > 0 && part("Runners-up", element("ul", { className: "runners-up" }, others.map(other))),
  );
}

/** `change` gets the edits for another concept or relation. */
export function mappingGrounds(proposal, change, signal) {
  const read = get(`${routeOf(proposal)}/mapping`, { language: context.language }, signal);
  return later(read.then((review) => drawn(review, proposal, change)));
}
