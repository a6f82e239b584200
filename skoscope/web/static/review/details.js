// What one proposal would change: in the thesaurus, in the documents, and in the findings of the checks.
import { KINDS } from "../advice/kinds.js";
import { effectOf } from "../concept/preview.js";
import { get, path, request } from "../frame/api.js";
import { context, ofThesaurus } from "../frame/context.js";
import { revisionIn } from "../frame/edits.js";
import { counted, element, formatDate, later, link, row } from "../frame/parts.js";
import { href } from "../frame/router.js";
import { plainWords } from "../frame/wording.js";
import { changesTable } from "../results/changes.js";
import { conceptLinks } from "../results/lists.js";
import { adviceOf, part } from "./evidence.js";
import { STATES } from "./filters.js";

const [PAUSE, UNFOLDED] = [400, 8];
const SEVERITY_BADGES = { error: "bad", warning: "warning", info: "" };

export const routeOf = ({ id }) => ofThesaurus(path`/proposals/${id}`);

/** With its changes, and `seen`, the revision of the thesaurus that they are shown for. */
export async function readProposal(proposal, signal) {
  const response = await request("GET", routeOf(proposal), { query: { check: false, labels: context.language }, signal });
  return { ...(await response.json()), seen: revisionIn(response.headers.get("ETag")) };
}

export function titleOf(proposal) {
  const { id, state, description, author, time, reviewer, revision } = proposal;
  const kind = KINDS[adviceOf(proposal).kind];
  const decided = reviewer && state !== "open" ? ` by ${reviewer}` : "";
  const badge = (text, look = "") => element("span", { className: `badge ${look}` }, text);
  return [
    row(
      badge(STATES[state] + decided, { accepted: "good", rejected: "bad" }[state]),
      kind && badge(kind.name),
      element("small", {}, `No. ${id} · proposed by ${author} · ${formatDate(time)}`),
      state === "accepted" && element("small", {}, link(`Revision ${revision}`, href("history"))),
    ),
    element("h2", {}, description),
  ];
}

export function beforeAndAfter({ changes, concepts }) {
  if (!changes.length) return concepts.length ? part("Concepts", element("p", {}, conceptLinks(concepts))) : "";
  const table = changesTable(changes);
  const folded = () => element("details", {}, element("summary", {}, `See the ${counted(changes.length, "change")}`), table);
  return part("Before and after", changes.length > UNFOLDED ? folded() : table);
}

function findingsOf({ findings, more_findings: more }) {
  if (!findings?.length) return element("p", {}, "The checks find nothing new.");
  const entry = ({ severity, message, remedy }) =>
    element(
      "li",
      {},
      element("span", { className: `badge ${SEVERITY_BADGES[severity]}` }, severity === "info" ? "remark" : severity),
      ` ${message} `,
      element("small", {}, plainWords(remedy)),
    );
  return element("ul", {}, findings.map(entry), more > 0 && element("li", {}, `And ${counted(more, "other")}.`));
}

/** These take the service a while, so they are asked for only once the reviewer stays on the proposal. */
export function consequences(proposal, signal) {
  if (proposal.state !== "open" || proposal.overtaken) return [];
  const route = routeOf(proposal);
  const ask = (query) => new Promise((resume) => setTimeout(resume, PAUSE)).then(() => get(route, { ...query, labels: context.language }, signal));
  const preview = () => {
    const content = ask({ corpus: context.corpus, check: false }).then(({ effect }) => (effect ? effectOf(effect) : ""));
    return element("div", { className: "preview" }, later(content, "Working out the effect…"));
  };
  const noCorpus = element("p", { className: "muted" }, "Choose a corpus above to see it.");
  return [
    part("What it does to the documents", context.corpus ? preview() : noCorpus),
    part("New findings", later(ask({ check: true }).then(findingsOf), "Checking…")),
  ];
}
