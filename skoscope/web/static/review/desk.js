// Going through proposals: choosing, marking and deciding, by mouse or keyboard.
import { context } from "../frame/context.js";
import { button, counted, element, failure, formatNumber, notice, row, styles, toast } from "../frame/parts.js";
import { hrefWith, refresh } from "../frame/router.js";
import { plainWords } from "../frame/wording.js";
import { changeDialog } from "./changing.js";
import { decisions } from "./decisions.js";
import { readProposal } from "./details.js";
import { runningEffect } from "./effect.js";
import { adviceOf, gainOf } from "./evidence.js";
import { pageLinks, readProposals } from "./filters.js";
import { proposalList } from "./list.js";
import { isMapping } from "./mapping.js";
import { proposalPane } from "./pane.js";

const DONE = { accept: "accepted", reject: "rejected", withdraw: "withdrawn", reopen: "reopened" };

const key = (name) => element("kbd", { ariaHidden: true }, name);
const hint = (names, does) => element("span", {}, element("kbd", {}, names), ` ${does}`);
const isOpen = ({ state }) => state === "open";

/** The page of proposals that `params` ask for. The one that they name is among them, whatever its state. */
export async function readQueue(params, signal) {
  const [found] = await Promise.all([readProposals(params, signal), ...["results", "concept", "review"].map(styles)]);
  const id = /^\d+$/.test(params.proposal) && Number(params.proposal);
  const named = id && !found.items.some((item) => item.id === id) ? [await readProposal({ id }, signal)] : [];
  return { found, proposals: [...named, ...found.items] };
}

/** With `groupOf`, the list has titles. */
export function desk({ found, proposals }, params, signal, groupOf) {
  const [marked, waiting, send] = [new Set(), new Set(), decisions()];
  const byId = new Map(proposals.map((proposal) => [proposal.id, proposal]));
  let current = byId.get(Number(params.proposal)) ?? proposals.find(isOpen) ?? proposals[0];
  let turn = Promise.resolve();

  const list = proposalList(proposals, { onChoose: choose, onMark: (proposal) => mark([proposal]), groupOf });
  const pane = proposalPane((read) => update([read]), signal);
  const [tally, outcome] = [element("small"), element("div", { className: "outcome", role: "alert" })];
  const [markedTitle, effect] = [element("b"), runningEffect(signal)];
  const pages = row();
  const together = element("div", { className: "marked" }, markedTitle, effect);

  const undecided = () => proposals.filter((proposal) => isOpen(proposal) && !waiting.has(proposal));
  const targets = () => undecided().filter((proposal) => (marked.size ? marked.has(proposal) : proposal === current));
  const mayWithdraw = () => context.mayPropose && targets().every(({ author }) => author === context.me.name);
  const single = () => !marked.size && targets().length > 0;

  /** Each is [title, key, whether it is offered, action, look]. */
  const actions = [
    ["Accept", "A", () => context.mayEdit && targets().length, () => decide("accept", targets()), "primary"],
    ["Reject", "R", () => context.mayEdit && targets().length, () => decide("reject", targets())],
    ["Change", "E", () => context.mayEdit && single(), edit],
    ["Withdraw", "W", () => targets().length && mayWithdraw(), () => decide("withdraw", targets()), "quiet"],
    ["Reopen", "U", () => context.mayEdit && !marked.size && !isOpen(current), () => decide("reopen", [current])],
  ].map(([title, name, offered, act, look]) => ({ title, name, offered, act, control: button("", act, look) }));

  const fit = () => undecided().filter(({ overtaken }) => !overtaken);
  const markAll = () => mark(marked.size ? [...marked] : fit());
  const markingAll = button("", markAll, "quiet small");
  const markingGains = button("Mark those with a gain", () => mark(fit().filter(gainOf)), "quiet small");

  function draw() {
    const focused = document.activeElement;
    for (const proposal of marked) if (!isOpen(proposal)) marked.delete(proposal);
    list.draw({ current, marked, waiting });
    tally.textContent = `${formatNumber(proposals.filter(isOpen).length)} of ${formatNumber(proposals.length)} open`;
    for (const { title, name, offered, control } of actions) {
      const undoes = name === "U" && current.state === "accepted";
      control.hidden = !offered();
      control.replaceChildren(undoes ? "Undo and reopen" : title, marked.size ? ` ${marked.size} marked` : "", key(name));
    }
    Object.assign(markingAll, { textContent: marked.size ? "Clear the marks" : "Mark all", hidden: !undecided().length });
    markingGains.hidden = marked.size > 0 || !fit().some(gainOf);
    pages.replaceChildren(...pageLinks(found, params));
    together.hidden = [...marked].every(isMapping) || !context.corpus;
    markedTitle.textContent = `The ${counted(marked.size, "marked proposal")} together, on ${context.corpus}`;
    const tried = together.hidden ? [] : fit().filter((proposal) => marked.has(proposal));
    const advised = tried.map(adviceOf).find(({ corpus }) => corpus === context.corpus);
    effect.measure(tried.flatMap(({ edits }) => edits), advised?.language);
    if (focused.hidden) list.focus();
  }

  function update(read) {
    for (const proposal of read) Object.assign(byId.get(proposal.id) ?? {}, proposal);
    draw();
  }

  function choose(proposal = current) {
    if (signal.aborted) return;
    current = proposal;
    history.replaceState(null, "", hrefWith({ proposal: current.id }));
    draw();
    list.reveal(current);
    pane.show(current);
  }

  const step = (by) => choose(proposals[proposals.indexOf(current) + by]);

  function mark(some) {
    for (const proposal of some) if (!marked.delete(proposal) && undecided().includes(proposal)) marked.add(proposal);
    draw();
  }

  function edit() {
    const proposal = current;
    const box = changeDialog(proposal, (changed, accept) => {
      update([changed]);
      if (accept) decide("accept", [proposal]);
      else choose(proposal);
    });
    box.addEventListener("close", () => list.focus());
  }

  function report(verb, { done, refused }) {
    const refusal = ({ id, reason }) => element("p", {}, element("b", {}, `No. ${id} is not ${DONE[verb]}. `), plainWords(reason));
    if (refused.length) outcome.append(notice(refused.map(refusal)));
    async function undo() {
      if (!signal.aborted) return decide("reopen", done.map(({ id }) => byId.get(id)));
      const reopened = await send.reopen(done);
      await refresh();
      report("reopen", reopened);
    }
    const action = context.mayEdit && verb !== "reopen" ? ["Undo", undo] : undefined;
    const rest = refused.length ? ` ${formatNumber(refused.length)} could not be.` : "";
    const why = signal.aborted && refused.length ? ` ${plainWords(refused[0].reason)}` : "";
    toast(`${counted(done.length, "proposal")} ${DONE[verb]}.${rest}${why}`, { action: done.length ? action : undefined });
  }

  /** The next proposal shows at once. Decisions are sent one after the other. */
  function decide(verb, some) {
    const commented = verb !== "reopen" && some.includes(current) && current;
    const comment = commented ? pane.comment.draftOf(commented) : "";
    const seen = structuredClone(some);
    if (!waiting.size) outcome.replaceChildren();
    for (const proposal of some) waiting.add(proposal) && marked.delete(proposal);
    const next = undecided().find((other) => proposals.indexOf(other) > proposals.indexOf(current)) ?? undecided()[0];
    choose(commented ? next : current);
    list.focus({ preventScroll: true });
    turn = turn.then(async () => {
      try {
        const decided = await send[verb](seen, comment);
        if (commented && decided.done.length) pane.comment.sent(commented, comment);
        update(decided.done);
        report(verb, decided);
      } catch (error) {
        outcome.append(failure(error));
      }
      for (const proposal of some) waiting.delete(proposal);
      if (waiting.size) return draw();
      choose();
      noteOvertaken();
    });
  }

  /** A decision can overtake other proposals. Only that is taken over, so that no edit changes unseen. */
  async function noteOvertaken() {
    const { items } = await readProposals(params, signal);
    update(items.map(({ id, overtaken }) => ({ id, overtaken })));
  }

  const moves = {
    arrowdown: () => step(1),
    arrowup: () => step(-1),
    home: () => choose(proposals[0]),
    end: () => choose(proposals.at(-1)),
    x: () => mark([current]) || step(1),
    "*": markAll,
    c: () => pane.comment.write(),
  };
  function onkeydown(event) {
    const { key, target, repeat } = event;
    if (target.matches("textarea")) return void (key === "Escape" && list.focus());
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const action = actions.find(({ name, offered }) => name === key.toUpperCase() && !repeat && offered());
    const act = action?.act ?? moves[key.toLowerCase()];
    if (!act) return;
    event.preventDefault();
    list.focus({ preventScroll: true });
    act();
  }

  const keys = element(
    "p",
    { className: "keys" },
    hint("↑ ↓", "choose"),
    hint("X", "mark"),
    hint("*", "mark all"),
    context.mayPropose && [hint("C", "comment"), hint("Esc", "back to the list")],
  );
  const made = element(
    "div",
    { className: "review", onkeydown },
    element("section", { className: "card" }, row(tally, row(markingGains, markingAll)), list, pages, keys),
    element(
      "section",
      { className: "card proposal", ariaLabel: "The chosen proposal", tabIndex: -1 },
      row(actions.map(({ control }) => control)),
      outcome,
      together,
      pane.elements,
    ),
  );
  choose();
  requestAnimationFrame(() => {
    list.reveal(current);
    if (!document.activeElement.matches("input, select")) list.focus({ preventScroll: true });
  });
  return made;
}
