// The way down to the node in view.
import { element } from "./dom.js";

const MOST_CRUMBS = 7;

/** A long path keeps its top and its end. An ellipsis leads to the last node left out. */
export function breadcrumbs(map, path, hrefOf) {
  const cut = path.length > MOST_CRUMBS ? path.length - MOST_CRUMBS + 1 : -1;
  return path.flatMap((node, i) => {
    if (i > 0 && i < cut) return [];
    const properties = {
      href: hrefOf(path.slice(0, i + 1)),
      title: map.labels[node],
      ariaCurrent: i === path.length - 1 ? "location" : null,
    };
    return element("a", properties, i === cut ? "…" : map.labels[node]);
  });
}
