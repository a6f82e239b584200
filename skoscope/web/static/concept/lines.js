// The lists and headings in a concept's sections.
import { quotation } from "../charts/details.js";
import { button, element, formatNumber } from "../frame/parts.js";

/** "scopeNote" becomes "scope note". */
export const words = (name) => name.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
export const tag = (text) => text && element("small", { className: "tag" }, text);
export const none = (text) => element("p", { className: "none" }, text);
export const quote = ({ document_id, before, match, after }) =>
  quotation([document_id, before, match, after]);
export const line = (content, ...actions) =>
  element("li", {}, element("div", {}, content), ...actions);

/** One change of a revision, as the history gives it. One to another concept than `own` names that concept. */
export function changeInWords({ uri, label, what, before, after }, own) {
  const told = (values, verb) => values.length > 0 && `“${values.join("”, “")}” ${verb}`;
  const whose = uri === own ? "" : ` of “${label}”`;
  return `${what}${whose}: ${[told(before, "removed"), told(after, "added")].filter(Boolean).join(", ")}`;
}

/** The first few, with a button for the rest. */
export function listOf(items, entry, first = 8) {
  if (!items.length) return none("None");
  const shown = items.length > first + 1 ? first : items.length;
  const list = element("ul", { className: "lines" }, items.slice(0, shown).map(entry));
  const more = button(
    `Show all ${formatNumber(items.length)}`,
    () => {
      more.remove();
      for (const item of items.slice(shown)) list.append(entry(item));
      Object.assign(list.children[shown], { tabIndex: -1 }).focus({ preventScroll: true });
    },
    "quiet small more",
  );
  return element("div", {}, list, shown < items.length && more);
}

export function section(title, content, ...actions) {
  const head = element("header", {}, element("h3", {}, title), ...actions);
  return element("section", { className: "part", ariaLabel: title }, head, content);
}
