// Advice: proposed edits as a queue to accept or dismiss.
import { points } from "../advice/effect.js";
import { KINDS } from "../advice/kinds.js";
import { Queue } from "../advice/queue.js";
import { review } from "../advice/review.js";
import { savedNotice } from "../advice/saving.js";
import { context } from "../frame/context.js";
import { checkbox, field, form, select } from "../frame/forms.js";
import { progress, runJob } from "../frame/jobs.js";
import { card, counted, element, empty, heading, link, notice, styles } from "../frame/parts.js";
import { hrefWith, refresh } from "../frame/router.js";
import { numberOf } from "../results/lists.js";
import { warnings } from "../results/messages.js";

const AMOUNTS = [
  ["", "A short list of every kind"],
  [100, "The 100 best"],
  [300, "The 300 best"],
];

function order(queue, params, signal) {
  const left = new Set(params.without?.split(","));
  const boxes = Object.entries(KINDS).map(([kind, { name, finds }]) =>
    element("div", {}, checkbox(kind, name, !left.has(kind)), element("small", {}, finds)),
  );
  const running = element("div");
  async function start(values) {
    const kinds = Object.keys(KINDS).filter((kind) => values[kind]);
    if (!kinds.length) return running.replaceChildren(notice("Choose at least one kind of proposal."));
    const bar = progress("Reading the documents", signal);
    running.replaceChildren(bar);
    const body = { corpus: context.corpus, thesaurus: context.thesaurus, kinds, limit: Number(values.amount) || null };
    new Queue({ advised: await runJob("/jobs/advise", body, bar).finally(() => bar.remove()) }).keep();
    const without = Object.keys(KINDS)
      .filter((kind) => !values[kind])
      .join();
    history.replaceState(null, "", hrefWith({ new: null, proposal: null, amount: values.amount, without }));
    await refresh();
  }
  const unsaved = queue?.that("accepted").length;
  const fields = [
    element("fieldset", { className: "kinds" }, element("legend", {}, "What to look for"), boxes),
    element("div", { className: "controls" }, field("How many", select("amount", AMOUNTS, params.amount))),
    !context.corpusInfo.sets.includes("manual") &&
      notice(
        "These documents have no manual subjects, so no gain can be measured. You still get proposals, each with its reason.",
      ),
    unsaved &&
      notice(
        `New advice replaces your queue, with its ${counted(unsaved, "accepted proposal")} that you have not saved.`,
      ),
    running,
  ];
  return card(
    null,
    form(fields, "Get advice", start, queue && link("Back to the queue", hrefWith({ new: null }), "button quiet")),
  );
}

function expectation({ held_out: trial, documents, proposals }) {
  const found = `${counted(proposals.length, "proposal")} from ${counted(documents, "document")}.`;
  if (!trial) return found;
  return `${found} Tried on documents that it had not seen, such advice gave ${points(trial.after - trial.before)} in the top-five score.`;
}

const TERMS =
  "Precision is the share of the concepts found that are among the manual subjects, and recall the share of the manual subjects that are found. Only exact matches count here. The top-five score combines both, for each document’s five best concepts. These figures come from the documents that the advice was taken from, so expect somewhat less on new ones.";

export default async function show(page, { params, signal }) {
  await styles("results");
  const queue = Queue.kept();
  if (!queue || params.new) {
    const lead =
      "Skoscope reads the documents and proposes edits that would make the thesaurus fit them better. You decide on each.";
    return page.append(heading("Advice", lead), order(queue, params, signal));
  }
  const { advised } = queue;
  page.append(
    heading("Advice", expectation(advised), link("Get new advice", hrefWith({ new: 1, proposal: null }), "button")),
    warnings(advised.warnings),
  );
  if (!advised.proposals.length)
    return page.append(empty("Nothing to propose", "These documents suggest no edit of the kinds that you chose."));
  const outdated = queue.revision !== context.thesaurusInfo.revision;
  if (outdated)
    page.append(
      notice(
        "The thesaurus has been changed elsewhere since this advice was made, so some of it may no longer apply. New advice takes the changes into account.",
      ),
    );
  else if (queue.saved) page.append(savedNotice(queue));

  const { elements, enter, show: showProposal } = review(queue, signal);
  page.append(...elements, advised.held_out ? element("p", { className: "note" }, TERMS) : "");
  const update = (asked) =>
    asked.new ? refresh() : showProposal(asked.proposal ? numberOf(asked.proposal) - 1 : (queue.openAfter(-1) ?? 0));
  update(params);
  requestAnimationFrame(enter); // by when the frame shows the page
  return update;
}
