// One document, with its concepts marked.
import { get } from "../frame/api.js";
import { context, ofCorpus } from "../frame/context.js";
import { element, heading, link, row, webLink } from "../frame/parts.js";
import { change, href, origin, place } from "../frame/router.js";
import { upkeep } from "../frame/sets.js";
import { VIEWS } from "../frame/views.js";
import { setField } from "../results/sets.js";
import { marked, sideBySide } from "./marking.js";

const LONGEST_TITLE = 200;

export const valueText = (value) =>
  [value]
    .flat()
    .map((item) => (typeof item === "object" ? JSON.stringify(item) : item))
    .join("; ");

export function facts(metadata) {
  const fields = Object.entries(metadata).filter(([, value]) => value !== null);
  const fact = ([name, value]) => [element("dt", {}, name), element("dd", {}, webLink(valueText(value)))];
  return fields.length > 0 && element("dl", { className: "metadata" }, fields.flatMap(fact));
}

export function wayBack() {
  const { href: address, view } = origin(place().params) || {};
  if (!Object.hasOwn(VIEWS, view)) return row(link("← Search the documents", href("search")));
  return row(link(`← Back to ${view === "search" ? "the results" : VIEWS[view].title}`, address));
}

export async function documentPage(id, set, sets, signal) {
  const query = { id, set: set.name, thesaurus: context.thesaurus, labels: context.language };
  const found = await get(ofCorpus("/document"), query, signal);
  const { text, list } = marked(found.text, found.annotations, { scored: set.own !== "manual" });
  const title = valueText(found.metadata.title ?? "");
  const evaluable = set.own !== "manual" && sets.some(({ own }) => own === "manual");
  const actions = [
    found.annotations.length > 0 &&
      link("Find similar documents", href("search", { like: id, set: set.own }), "button"),
    evaluable && link("Compare with its manual subjects", href("evaluation", { document: id, set: set.own }), "button"),
  ];
  const choice = sets.length > 1 && row(setField("Show", "set", sets, set.own, (name) => change({ set: name })));
  const named = title && title.length <= LONGEST_TITLE;
  return [
    heading(named ? title : `Document ${id}`, named ? `Document ${id}` : null, ...actions),
    upkeep(set),
    sideBySide([text, facts(found.metadata)], "Concepts", choice, list),
  ];
}
