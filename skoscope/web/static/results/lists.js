// Lists that the browser holds whole.
import { conceptLink } from "../frame/concepts.js";
import { element } from "../frame/parts.js";
import { pager, table } from "../frame/tables.js";

export const joined = (parts, between = ", ") => parts.flatMap((part, i) => (i ? [between, part] : [part]));

export function conceptLinks(concepts, linkOf = conceptLink) {
  return concepts.length ? joined(concepts.map(linkOf), "; ") : element("span", { className: "muted" }, "none");
}

/** One page of the items as a table, with links to the pages beside it. */
export function pagedTable(columns, items, offset, limit = 15) {
  const page = { items: items.slice(offset, offset + limit), offset, total: items.length };
  return [table(columns, page.items), pager(page, limit)];
}

/** For a list that is longer than the window. */
export function pagerToTop(page, limit) {
  const onclick = ({ target }) => target.href && scrollTo(0, 0);
  return element("div", { onclick }, pager(page, limit));
}

/** A whole number from the address, where anything may stand. */
export const numberOf = (text) => Math.max(0, Number.parseInt(text, 10) || 0);
