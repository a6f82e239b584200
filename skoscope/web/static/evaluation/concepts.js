// The branches and concepts where the most is lost.
import { conceptLink } from "../frame/concepts.js";
import { card, element, formatNumber, formatPercent, link, row } from "../frame/parts.js";
import { hrefWith } from "../frame/router.js";
import { pager, table } from "../frame/tables.js";
import { numberOf } from "../results/lists.js";
import { evaluated } from "./scoring.js";

const LIMIT = 12;
const MOST_BRANCHES = 30;

function losses(title, items, linkOf) {
  const most = Math.max(...items.map(({ lost }) => lost));
  const counts = ({ found, wanted, right }) =>
    `found ${formatNumber(found)}, wanted ${formatNumber(wanted)}, both ${formatNumber(right)}`;
  const share = (value) => (value === null ? "–" : formatPercent(value));
  const columns = [
    [title, (item) => [linkOf(item), element("small", { className: "below" }, counts(item))]],
    ["Precision", ({ precision }) => share(precision), "number"],
    ["Recall", ({ recall }) => share(recall), "number"],
    [
      "Lost",
      ({ lost }) => [formatNumber(Math.round(lost)), element("meter", { value: lost / (most || 1), ariaHidden: true })],
      "number",
    ],
  ];
  return table(columns, items);
}

/** A concept with nothing below it has no branches, which the service refuses to list. */
function noBranches(error) {
  if (![400, 422].includes(error.status)) throw error;
  return { items: [] };
}

export async function weakest({ scoring, under, label, offset }, signal) {
  const [branches, concepts] = await Promise.all([
    evaluated("/branches", scoring, { under, limit: MOST_BRANCHES }, signal).catch(noBranches),
    evaluated("/concepts", scoring, { under, offset: numberOf(offset), limit: LIMIT }, signal),
  ]);
  const into = (branch) => link(branch.label, hrefWith({ under: branch.uri, label: branch.label, offset: null }));
  const whole = link("Show the whole thesaurus", hrefWith({ under: null, label: null, offset: null }), "button small");
  const none = element("p", { className: "muted" }, "Nothing in use lies below this concept.");
  return [
    element(
      "p",
      { className: "muted" },
      "“Lost” adds up the wrong and the missed concepts, less any credit for near misses. Choose a branch to look inside it.",
    ),
    under && row(element("span", {}, "Within ", conceptLink({ uri: under, label })), whole),
    element(
      "div",
      { className: "cards" },
      card("Branches that lose most", branches.items.length ? losses("Branch", branches.items, into) : none),
      card("Concepts that lose most", losses("Concept", concepts.items, conceptLink), pager(concepts, LIMIT)),
    ),
  ];
}
