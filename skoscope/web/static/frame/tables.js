// Tables and paging.
import { element, formatNumber, link, row } from "./parts.js";
import { hrefWith } from "./router.js";

/** A column is [heading, cell of an item, class]. The class "number" aligns right. */
export function table(columns, items) {
  const shown = columns.filter(Boolean);
  const head = shown.map(([title, , className = ""]) =>
    element("th", { scope: "col", className }, title),
  );
  const cell = (value) => (typeof value === "number" ? formatNumber(value) : value);
  const cells = (item, i) =>
    shown.map(([, of, className = ""]) => element("td", { className }, cell(of(item, i))));
  const body = element(
    "tbody",
    {},
    items.map((item, i) => element("tr", {}, cells(item, i))),
  );
  return element(
    "div",
    { className: "table" },
    element("table", {}, element("thead", {}, element("tr", {}, head)), body),
  );
}

/** Links to the pages beside this page of the API. They set `offset` in the address. */
export function pager({ items, offset, total }, limit) {
  const end = offset + items.length;
  const more = total === null ? items.length === limit : end < total;
  if (!offset && !more) return "";
  const range = `${formatNumber(offset + 1)} to ${formatNumber(end)}${total === null ? "" : ` of ${formatNumber(total)}`}`;
  return row(
    offset && link("Previous", hrefWith({ offset: Math.max(0, offset - limit) || null }), "button"),
    element("small", {}, range),
    more && link("Next", hrefWith({ offset: end }), "button"),
  );
}
