// Noticing that the workspace was changed in another tab, or by someone else.
import { changedElsewhere } from "./context.js";
import { button, notice, row } from "./parts.js";
import { refresh } from "./router.js";

const EVERY = 30_000;

/** The views in which something was typed. They are not drawn again unasked. */
const typedIn = new WeakSet();
const currentView = () => document.querySelector("main > .view:last-of-type");

function offerLatest(view) {
  if (view.querySelector(".changed-elsewhere")) return;
  const text = "The workspace has changed since you opened this page. This page may be out of date.";
  const made = notice(row(text, button("Show the latest", refresh, "small")));
  made.classList.add("changed-elsewhere");
  view.prepend(Object.assign(made, { role: "status" }));
}

/** A reader who has just come back gets the latest at once. One who is at work is asked. */
async function look(cameBack) {
  const view = currentView();
  if (document.hidden || !view || view.ariaBusy === "true") return;
  const changed = await changedElsewhere().catch(() => false); // The next real request reports a failure.
  if (!changed || view !== currentView()) return;
  const atWork = typedIn.has(view) || document.querySelector("dialog[open], main .progress");
  if (cameBack && !atWork) await refresh();
  else offerLatest(view);
}

export function watchWorkspace() {
  addEventListener("input", ({ target }) => {
    const view = target.closest?.(".view");
    if (view && !target.matches("select, [type=checkbox], [type=radio]")) typedIn.add(view);
  });
  addEventListener("focus", () => look(true));
  document.addEventListener("visibilitychange", () => look(true));
  setInterval(() => look(false), EVERY);
}
