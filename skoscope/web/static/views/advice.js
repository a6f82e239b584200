// Advice: edits that the documents suggest. They join the workspace's queue of proposals.
import { KINDS, SECTIONS, sectionOf } from "../advice/kinds.js";
import { context } from "../frame/context.js";
import { checkbox, field, form, select } from "../frame/forms.js";
import { progress, runJob } from "../frame/jobs.js";
import { card, counted, element, empty, heading, link, notice, row } from "../frame/parts.js";
import { hrefWith, refresh } from "../frame/router.js";
import { warnings } from "../results/messages.js";
import { desk, readQueue } from "../review/desk.js";
import { points } from "../review/effect.js";
import { adviceOf } from "../review/evidence.js";
import { stateFilter } from "../review/filters.js";

const LEAD = "Skoscope reads the documents and proposes changes to the thesaurus, and rules for the indexer.";

const TERMS =
  "Precision is the share of the concepts found that are among the manual subjects, and recall the share of the manual subjects that are found. Only exact matches count here. The top-five score combines both, for each document’s five best concepts. These figures come from the documents that the advice was taken from, so expect somewhat less on new ones.";

const AMOUNTS = [
  ["", "Up to 30"],
  [100, "Up to 100"],
  [300, "Up to 300"],
];

/** The advice that has just been made, until the view has told of it. */
let fresh;

function order(params, hasQueue, signal) {
  const left = new Set(params.without?.split(","));
  const box = ([kind, { name, finds }]) => element("div", {}, checkbox(kind, name, !left.has(kind)), element("small", {}, finds));
  const lists = Object.entries(SECTIONS).map(([key, title]) => {
    const kinds = Object.entries(KINDS).filter(([, { section }]) => section === key);
    return element("fieldset", { className: "kinds" }, element("legend", {}, title), kinds.map(box));
  });
  const running = element("div");
  async function start(values) {
    const kinds = Object.keys(KINDS).filter((kind) => values[kind]);
    if (!kinds.length) return running.replaceChildren(notice("Choose at least one kind of proposal."));
    const bar = progress("Reading the documents", signal);
    running.replaceChildren(bar);
    const { corpus, thesaurus } = context;
    const named = kinds.length < Object.keys(KINDS).length ? kinds : [];
    const [limit, embeddings] = [Number(values.amount) || null, Boolean(context.me.embeddings)];
    const body = { corpus, thesaurus, kinds: named, limit, embeddings, propose: true };
    fresh = await runJob("/jobs/advise", body, bar).finally(() => bar.remove());
    const without = Object.keys(KINDS)
      .filter((kind) => !values[kind])
      .join();
    const choices = { new: null, state: "open", offset: null, proposal: fresh.queued?.ids[0], amount: values.amount, without };
    history.replaceState(null, "", hrefWith(choices));
    await refresh();
  }
  const fields = [
    ...lists,
    element("div", { className: "controls" }, field("How many", select("amount", AMOUNTS, params.amount))),
    !context.corpusInfo.sets.includes("manual") &&
      notice(
        "These documents have no manual subjects, so no gain can be measured. You still get proposals, each with its reason.",
      ),
    running,
  ];
  const back = hasQueue && link("Back to the queue", hrefWith({ new: null }), "button quiet");
  return card(null, form(fields, "Get advice", start, back));
}

function expectation(trial) {
  if (!trial) return LEAD;
  return `Tried on documents that it had not seen, such advice gave ${points(trial.after - trial.before)} in the top-five score.`;
}

function news({ documents, queued, warnings: messages }) {
  const found = `${counted(queued?.ids.length ?? 0, "new proposal")} from ${counted(documents, "document")}.`;
  const known = queued?.waiting ? ` ${counted(queued.waiting, "other was", "others were")} in the queue already.` : "";
  return [element("div", { className: "notice done" }, found + known), warnings([...messages, ...(queued?.warnings ?? [])])];
}

export default async function show(page, { params, signal }) {
  const advised = fresh;
  fresh = null;
  const asked = { ...params, source: "advice", concept: null };
  const queue = await readQueue(asked, signal);
  const hasQueue = Boolean(queue.proposals.length || params.state);
  if (context.mayEdit && (params.new || !hasQueue))
    return page.append(heading("Advice", `${LEAD} You decide on each.`), order(params, hasQueue, signal));

  const place = (proposal) => Object.values(SECTIONS).indexOf(sectionOf(proposal));
  const listed = { ...queue, proposals: queue.proposals.toSorted((a, b) => place(a) - place(b)) };
  const latest = queue.proposals.map(adviceOf).findLast(({ corpus }) => corpus === context.corpus);
  const trial = (advised ?? latest)?.held_out;
  const anew = context.mayEdit && link("Get new advice", hrefWith({ new: 1 }), "button");
  const none = context.mayEdit ? "Advice that was rejected does not return." : "An editor can ask for advice.";
  page.append(
    heading("Advice", expectation(trial), anew),
    row(stateFilter(params)),
    ...(advised ? news(advised) : []),
    queue.proposals.length ? desk(listed, asked, signal, sectionOf) : empty("There is no such advice", none),
    trial ? element("p", { className: "note" }, TERMS) : "",
  );
}
