// Choosing which proposals are listed.
import { get } from "../frame/api.js";
import { ofThesaurus } from "../frame/context.js";
import { field, input, select, switcher } from "../frame/forms.js";
import { element, link } from "../frame/parts.js";
import { change, hrefWith } from "../frame/router.js";
import { numberOf } from "../results/lists.js";

export const LIMIT = 300;
export const STATES = { open: "Open", accepted: "Accepted", rejected: "Rejected", withdrawn: "Withdrawn" };
const SOURCES = { person: "Colleagues", advice: "Advice", sheet: "Spreadsheets" };

const stateIn = ({ state }) => (state === "all" || Object.hasOwn(STATES, state ?? "") ? state : "open");

/** The page of proposals that the address's choices ask for. */
export function readProposals(params, signal) {
  const { source, author, concept, offset } = params;
  const query = { state: stateIn(params), source, author, concept, offset: numberOf(offset), limit: LIMIT };
  return get(ofThesaurus("/proposals"), query, signal);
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
