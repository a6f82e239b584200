// The branches and concepts where the most is lost.
import { conceptLink } from "../frame/concepts.js";
import { card, element, formatNumber, formatPercent, link, row } from "../frame/parts.js";
import { hrefWith } from "../frame/router.js";
import { pager, table } from "../frame/tables.js";
import { numberOf } from "../results/lists.js";
import { evaluated } from "./scoring.js";

const LIMIT = 12;
const FIRST_BRANCHES = 30;

function losses(title, items, linkOf) {
  const most = Math.max(...items.map(({ lost }) => lost));
  const counts = ({ found, wanted, right }) =>
    `found ${formatNumber(found)}, wanted ${formatNumber(wanted)}, right ${formatNumber(right)}`;
  const share = (value) => (value === null ? "–" : formatPercent(value));
  const columns = [
    [title, (item) => [linkOf(item), element("small", { className: "below" }, counts(item))]],
    ["Precision", ({ precision }) => share(precision), "number"],
    ["Recall", ({ recall }) => share(recall), "number"],
    [
      "Errors",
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
    evaluated("/branches", scoring, { under, limit: 1000 }, signal).catch(noBranches),
    evaluated("/concepts", scoring, { under, offset: numberOf(offset), limit: LIMIT }, signal),
  ]);
  const into = (branch) => link(branch.label, hrefWith({ under: branch.uri, label: branch.label, offset: null }));
  const whole = link("Show the whole thesaurus", hrefWith({ under: null, label: null, offset: null }), "button small");
  const [first, rest] = [branches.items.slice(0, FIRST_BRANCHES), branches.items.slice(FIRST_BRANCHES)];
  const others = `The next ${formatNumber(rest.length)} of ${formatNumber(branches.total ?? 0)} branches`;
  const further = rest.length > 0 && element("details", {}, element("summary", {}, others), losses("Branch", rest, into));
  const none = element("p", { className: "muted" }, "No concept below this one is used.");
  return [
    element(
      "p",
      { className: "muted" },
      "“Errors” counts the wrong and the missed concepts. A near miss counts only in part. Choose a branch to look inside it.",
    ),
    under && row(element("span", {}, "Within ", conceptLink({ uri: under, label })), whole),
    element(
      "div",
      { className: "cards" },
      card("Branches with the most errors", first.length ? losses("Branch", first, into) : none, further),
      card("Concepts with the most errors", losses("Concept", concepts.items, conceptLink), pager(concepts, LIMIT)),
    ),
  ];
}
