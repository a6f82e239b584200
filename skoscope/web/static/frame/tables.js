// Tables and paging.
import { element, formatNumber, link, row } from "./parts.js";
import { hrefWith } from "./router.js";

const SHORT = 16;

/** On a phone, a cell with more than a few words keeps a readable width, or stands under its title. */
function cellOf(value, title, className) {
  const made = element("td", { className }, typeof value === "number" ? formatNumber(value) : value);
  if (typeof title === "string" && title) made.dataset.title = title;
  made.classList.toggle("prose", !className && made.textContent.length > SHORT);
  return made;
}

/** The keyboard can scroll a table that is wider than its frame. */
const widths = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    if (!target.isConnected) widths.unobserve(target);
    else if (target.scrollWidth > target.clientWidth) target.tabIndex = 0;
  }
});

/** A column is [heading, cell of an item, class]. The class "number" aligns right. */
export function table(columns, items) {
  const shown = columns.filter(Boolean);
  const head = shown.map(([title, , className = ""]) =>
    element("th", { scope: "col", className }, title),
  );
  const cells = (item, i) =>
    shown.map(([title, of, className = ""]) => cellOf(of(item, i), title, className));
  const body = element(
    "tbody",
    {},
    items.map((item, i) => element("tr", {}, cells(item, i))),
  );
  const frame = element(
    "div",
    { className: "table" },
    element("table", {}, element("thead", {}, element("tr", {}, head)), body),
  );
  widths.observe(frame);
  return frame;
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
