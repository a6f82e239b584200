// Choosing which proposals are listed.
import { get } from "../frame/api.js";
import { context, ofThesaurus } from "../frame/context.js";
import { field, input, select, switcher } from "../frame/forms.js";
import { element, formatNumber, link } from "../frame/parts.js";
import { change, hrefWith } from "../frame/router.js";
import { numberOf } from "../results/lists.js";

const LIMIT = 300;
export const STATES = { open: "Open", accepted: "Accepted", rejected: "Rejected", withdrawn: "Withdrawn" };
const SOURCES = { person: "Colleagues", advice: "Advice", sheet: "Spreadsheets", alignment: "Mappings" };

const stateIn = ({ state }) => (state === "all" || Object.hasOwn(STATES, state ?? "") ? state : "open");

/** The page of proposals that the address's choices ask for. */
export function readProposals(params, signal) {
  const { source, author, concept, offset } = params;
  const query = { state: stateIn(params), source, author, concept, offset: numberOf(offset), limit: LIMIT, labels: context.language };
  return get(ofThesaurus("/proposals"), query, signal);
}

/** Decided proposals leave the service's list, so the next page starts after those that still belong to it. */
export function pageLinks({ items, offset, total }, params) {
  const staying = items.filter(({ state }) => [state, "all"].includes(stateIn(params))).length;
  const later = total - offset - items.length;
  const to = (text, at) => link(text, hrefWith({ offset: at || null, proposal: null }), "button small");
  return [
    offset > 0 && to("Previous", Math.max(0, offset - LIMIT)),
    later > 0 && [to("Next", offset + staying), element("small", {}, `${formatNumber(later)} more`)],
  ].flat().filter(Boolean);
}

const narrow = (changes) => change({ ...changes, offset: null, proposal: null });

export const stateFilter = (params) =>
  switcher("State", [...Object.entries(STATES), ["all", "All"]], stateIn(params), (state) => narrow({ state }));

export function filters(params, proposals) {
  const sources = new Set([...Object.keys(SOURCES), params.source ?? [], proposals.map(({ source }) => source)].flat());
  const options = [["", "All"], ...[...sources].map((name) => [name, Object.hasOwn(SOURCES, name) ? SOURCES[name] : name])];
  const author = input("author", { value: params.author ?? "", placeholder: "Anyone" });
  author.onchange = () => narrow({ author: author.value.trim() });
  author.setAttribute("list", "authors");
  const known = [...new Set(proposals.map((proposal) => proposal.author))].map((name) => new Option(name));
  return element(
    "div",
    { className: "controls" },
    stateFilter(params),
    field("Source", select("source", options, params.source ?? "", (source) => narrow({ source }))),
    field("Author", author),
    element("datalist", { id: "authors" }, known),
    params.concept && link("Show those for all concepts", hrefWith({ concept: null, offset: null }), "button quiet"),
  );
}
