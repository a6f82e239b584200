// The treemap with its breadcrumbs, finder, legend and details. The URL's fragment is its state.
import { breadcrumbs } from "./breadcrumbs.js";
import { detailsOf, swatch } from "./details.js";
import { element } from "./dom.js";
import { attachFinder } from "./finder.js";
import { labelSearch } from "./labels.js";
import { legendOf } from "./legend.js";
import { fragmentOf, placeOf } from "./place.js";
import { Treemap } from "./treemap.js";

/** Brings the markup of templates/explorer.html to life. */
export function explore(container, map) {
  const [crumbs, details] = [".breadcrumbs", ".details"].map((s) => container.querySelector(s));
  let path;

  const go = (fragment) => (location.hash = fragment);
  const treemap = new Treemap(container.querySelector(".treemap"), map, {
    onOpen(steps) {
      const target = [...path, ...steps];
      const leaf = steps.length && !map.childCounts[target.at(-1)];
      go(fragmentOf(leaf ? path : target, target.at(-1)));
    },
    onLeave: () => go(path.length > 1 ? fragmentOf(path.slice(0, -1), path.at(-1)) : fragmentOf(path)),
  });

  /** Keeps to the way that the reader came, where the parent is on it or just below it. */
  function linkTo(parent, child) {
    const known = path.includes(parent) ? path.slice(0, path.indexOf(parent)) : path;
    const way = [...known, parent];
    return fragmentOf(map.isPath(way) ? way : map.pathTo(parent), child);
  }

  function show() {
    const place = placeOf(map, location.hash);
    const focused = [crumbs, details].some((part) => part.contains(document.activeElement));
    path = place.path;
    crumbs.replaceChildren(...breadcrumbs(map, path, fragmentOf));
    details.replaceChildren(...detailsOf(map, place.selected, linkTo));
    details.scrollTop = 0;
    treemap.show({ node: path.at(-1), selected: place.selected });
    if (focused) treemap.canvas.focus({ preventScroll: true }); // The link that had it is gone.
  }

  attachFinder(container.querySelector(".finder"), {
    find: labelSearch(map.labels),
    describe(node, found) {
      const isNamesake = found.some((other) => other !== node && map.labels[other] === map.labels[node]);
      const above = map.parents[node].map((parent) => map.labels[parent]).join("; ");
      const place = isNamesake && above && element("small", { className: "qualifier" }, `under ${above}`);
      return [swatch(map, node), element("span", {}, map.labels[node], place)];
    },
    onChoose(node) {
      go(`#concept=${node}`);
      container.scrollIntoView({ block: "nearest" });
    },
  });
  const legend = legendOf(map, (hatched) => treemap.show({ hatched }));
  container.querySelector(".legend").append(...legend);
  addEventListener("hashchange", show);
  show();
}
