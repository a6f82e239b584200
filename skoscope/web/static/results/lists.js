// Lists that the browser holds whole, or in blocks of several pages.
import { conceptLink } from "../frame/concepts.js";
import { element } from "../frame/parts.js";
import { pager, table } from "../frame/tables.js";

export const joined = (parts, between = ", ") => parts.flatMap((part, i) => (i ? [between, part] : [part]));

export function conceptLinks(concepts, linkOf = conceptLink) {
  return concepts.length ? joined(concepts.map(linkOf), "; ") : element("span", { className: "muted" }, "none");
}

const [PAGE, BLOCK] = [15, 150];

/** The block that has the page at this offset of an address. */
export const blockOf = (offset) => ({ offset: BLOCK * Math.floor(numberOf(offset) / BLOCK), limit: BLOCK + PAGE });

/**
 * One page of the items as a table, with links to the pages beside it.
 * With the `total` of a longer list, the items are only the block that has this page.
 */
export function pagedTable(columns, items, offset, total) {
  const at = total === undefined ? offset : offset - blockOf(offset).offset;
  const page = { items: items.slice(at, at + PAGE), offset, total: total ?? items.length };
  return [table(columns, page.items), pager(page, PAGE)];
}

/** For a list that is longer than the window. */
export function pagerToTop(page, limit) {
  const onclick = ({ target }) => target.href && scrollTo(0, 0);
  return element("div", { onclick }, pager(page, limit));
}

/** A whole number from the address, where anything may stand. */
export const numberOf = (text) => Math.max(0, Number.parseInt(text, 10) || 0);
