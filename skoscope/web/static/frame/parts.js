// The small parts that views are made of.
import { element, formatNumber } from "../charts/dom.js";

export { element, formatNumber };

export const formatPercent = (share, digits = 0) =>
  share === null ? "none" : `${(100 * share).toFixed(digits)}%`;
export const formatDate = (time) =>
  new Date(time).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
export const counted = (count, one, many = `${one}s`) =>
  `${formatNumber(count)} ${count === 1 ? one : many}`;

export function languageName(tag) {
  try {
    return new Intl.DisplayNames("en", { type: "language" }).of(tag);
  } catch {
    return tag || "No language"; // A file may hold tags that Intl refuses.
  }
}

/** For addresses that `href` made. */
export function link(text, href, className = "") {
  return element("a", { href, className }, text);
}

/** For addresses from users' data. */
export { webLink } from "../charts/dom.js";

/** It rests while its action runs. An action that fails gives a toast. */
export function button(text, action, kind = "") {
  const made = element("button", { type: "button", className: `button ${kind}` }, text);
  made.onclick = async (event) => {
    if (made.ariaDisabled) return;
    made.ariaDisabled = true;
    try {
      await action(event);
    } finally {
      made.ariaDisabled = null;
    }
  };
  return made;
}

export function heading(title, lead, ...actions) {
  const text = element(
    "div",
    {},
    element("h1", {}, title),
    lead && element("p", { className: "lead" }, lead),
  );
  return element("header", { className: "heading" }, text, row(...actions));
}

export const row = (...children) => element("div", { className: "row" }, ...children);

export function card(title, ...children) {
  return element("section", { className: "card" }, title && element("h2", {}, title), ...children);
}

/** Large numbers, each given as [name, value, explanation, unit]. */
export function figures(items) {
  const figure = ([name, value, explanation, unit]) =>
    element(
      "div",
      {},
      element("dt", {}, name),
      element("dd", { className: "value" }, value, unit && [" ", element("small", {}, unit)]),
      explanation && element("dd", {}, explanation),
    );
  return element("dl", { className: "headline" }, items.filter(Boolean).map(figure));
}

export function empty(title, advice, ...actions) {
  return element(
    "div",
    { className: "empty" },
    element("h2", {}, title),
    advice && element("p", {}, advice),
    row(...actions),
  );
}

export const busy = (text = "Loading…") =>
  element("p", { className: "busy", role: "status" }, text);
export const notice = (...children) => element("div", { className: "notice" }, ...children);

export function failure(error) {
  if (error.name !== "Problem") console.error(error);
  return element("div", { className: "notice error", role: "alert" }, error.message);
}

/** A box that is busy until the promise gives its content, or shows why that failed. */
export function later(content, text) {
  const box = element("div", {}, busy(text));
  content.then(
    (children) => box.replaceChildren(...[children].flat().filter(Boolean)),
    (error) => box.replaceChildren(error.name === "AbortError" ? "" : failure(error)),
  );
  return box;
}

/** `action` is [text, function]. An error stays until it is closed, and so does an offer until the next. */
export function toast(text, { kind = "", action } = {}) {
  const made = element(
    "div",
    { className: `toast ${kind}`, tabIndex: -1 },
    element("span", {}, text),
  );
  const close = Object.assign(
    button("×", () => made.remove(), "quiet"),
    { ariaLabel: "Close" },
  );
  const act = () => {
    made.remove();
    return action[1]();
  };
  made.append(action ? button(action[0], act) : "", close);
  document.querySelector(".toasts").replaceChildren(made);
  if (action && document.activeElement.matches("body, main")) made.focus(); // so that Tab reaches the offer
  if (!action && !kind) setTimeout(() => made.remove(), 6000);
}

/** What a form says after its button was pressed may lie below the visible part of the dialog. */
function showOutcomes(changes) {
  for (const { target, addedNodes } of changes) {
    const isNews = addedNodes.length && target.matches(".outcome");
    const news = isNews ? target : addedNodes[0]?.querySelector?.(".outcome:not(:empty)");
    news?.scrollIntoView({ block: "nearest" });
  }
}

/** A modal box, which Escape closes. */
export function dialog(title, ...children) {
  const made = element(
    "dialog",
    { ariaLabel: title, onclose: () => made.remove() },
    element("h2", {}, title),
    ...children,
  );
  document.body.append(made);
  addEventListener("hashchange", () => made.close(), { once: true });
  new MutationObserver(showOutcomes).observe(made, { childList: true, subtree: true });
  made.showModal();
  return made;
}

/** Resolves to whether the user agreed. */
export function confirmed(title, text, verb) {
  return new Promise((resolve) => {
    const buttons = row(
      button("Cancel", () => box.close()),
      button(verb, () => box.close("yes"), "danger"),
    );
    const box = dialog(title, element("p", {}, text), buttons);
    box.addEventListener("close", () => resolve(box.returnValue === "yes"));
  });
}

/** Adds a style sheet of styles/, once. */
export function styles(name) {
  const href = `/static/styles/${name}.css`;
  if (document.querySelector(`link[href="${href}"]`)) return;
  return new Promise((onload) =>
    document.head.append(element("link", { rel: "stylesheet", href, onload, onerror: onload })),
  );
}
