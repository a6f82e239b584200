// Going through the queue: the list, the chosen proposal, and the running effect.
import { context } from "../frame/context.js";
import { button, element, formatNumber, row } from "../frame/parts.js";
import { change } from "../frame/router.js";
import { runningEffect } from "./effect.js";
import { KINDS } from "./kinds.js";
import { proposalDetails } from "./proposal.js";
import { save } from "./saving.js";

const SIGNS = { open: "○", accepted: "✓", dismissed: "✕", saved: "✓" };
const sign = () => element("i", { role: "img" });
const gain = (effect) =>
  effect && element("small", { title: "Measured gain, in points" }, `+${(100 * effect.f1_at_5).toFixed(2)}`);
const key = (name) => element("kbd", { ariaHidden: true }, name);

/** Gives the elements, `enter` to put the keyboard on them, and `show` to choose a proposal by its position. */
export function review(queue, signal) {
  const { proposals, language } = queue.advised;
  let current;

  const options = proposals.map(({ description, effect }, at) =>
    element(
      "li",
      { id: `proposal-${at}`, role: "option", onclick: () => choose(at) },
      sign(),
      element("span", {}, description),
      gain(effect),
    ),
  );
  const list = element("ol", { className: "queue", role: "listbox", ariaLabel: "Proposals", tabIndex: 0 }, options);
  const [title, details] = [element("header"), element("div", { className: "stack" })];
  const [tally, effect] = [element("small"), runningEffect(language, signal)];

  const accept = button(["Accept", key("A")], () => decide("accepted"), "primary");
  const dismiss = button(["Dismiss", key("D")], () => decide("dismissed"));
  const reopen = button(["Decide later", key("U")], () => decide("open"), "quiet");
  const measured = () => queue.that("open").filter((at) => proposals[at].effect);
  const acceptAll = button("Accept all with a measured gain", () => put(measured(), "accepted"), "quiet small");
  const saving = button("Save", () => save(queue), "primary");

  function draw() {
    queue.states.forEach((state, at) => {
      Object.assign(options[at], { className: state, ariaSelected: at === current });
      Object.assign(options[at].firstChild, { textContent: SIGNS[state], ariaLabel: state, title: state });
    });
    const accepted = queue.that("accepted").length;
    tally.textContent = `${formatNumber(queue.that("open").length)} of ${formatNumber(proposals.length)} left to decide`;
    Object.assign(saving, { disabled: !accepted, textContent: accepted ? `Save ${accepted} accepted` : "Save" });
    accept.disabled = dismiss.disabled = queue.states[current] === "saved";
    reopen.hidden = ["open", "saved"].includes(queue.states[current]);
    acceptAll.hidden = !measured().length;
    effect.measure(queue.edits);
  }

  function put(positions, state) {
    const focused = document.activeElement;
    queue.put(positions, state);
    draw();
    if (focused.hidden) list.focus();
  }

  function decide(state) {
    if (queue.states[current] === "saved") return;
    put([current], state);
    if (state !== "open") choose(queue.openAfter(current) ?? current);
  }

  function show(position) {
    const at = Math.max(0, Math.min(position, proposals.length - 1));
    if (at === current) return;
    const proposal = proposals[(current = at)];
    title.replaceChildren(
      element("span", { className: "badge" }, KINDS[proposal.kind].name),
      element("h2", {}, proposal.description),
    );
    details.replaceChildren(...proposalDetails(proposal));
    list.setAttribute("aria-activedescendant", options[at].id);
    draw();
    scrollToCurrent();
  }

  function scrollToCurrent() {
    const { offsetTop: top, offsetHeight: height } = options[current];
    list.scrollTop = Math.min(Math.max(list.scrollTop, top + 2 * height - list.clientHeight), top - height);
  }

  function choose(position) {
    show(position);
    change({ proposal: current + 1 }, { replace: true });
  }

  const keys = {
    a: () => decide("accepted"),
    d: () => decide("dismissed"),
    u: () => decide("open"),
    arrowdown: () => choose(current + 1),
    arrowup: () => choose(current - 1),
    home: () => choose(0),
    end: () => choose(Infinity),
  };
  function onkeydown(event) {
    const action = keys[event.key.toLowerCase()];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    if (details.contains(event.target)) list.focus();
    action();
  }

  const readOnly = element("small", {}, "You may try proposals out. Only an editor can save them.");
  const elements = [
    element("section", { className: "card running" }, effect, context.mayEdit ? saving : readOnly),
    element(
      "div",
      { className: "review", onkeydown },
      element("section", { className: "card" }, row(tally, acceptAll), list),
      element(
        "section",
        { className: "card proposal", ariaLabel: "The chosen proposal" },
        row(accept, dismiss, reopen),
        title,
        details,
      ),
    ),
  ];
  function enter() {
    scrollToCurrent();
    list.focus({ preventScroll: true });
  }
  return { elements, enter, show };
}
