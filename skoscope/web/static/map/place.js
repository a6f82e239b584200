// A place on the map in an address. It names concepts by URI, so that it outlasts edits.
import { hrefWith } from "../frame/router.js";

/** `path` leads to the node that fills the view, and `selected` is the one in the panel. */
export function hrefOf(map, path, selected = path.at(-1)) {
  const names = path.slice(1).map((node) => map.names[node]);
  return hrefWith({ path: ["top", ...names].join(" "), concept: map.uri(selected) });
}

/** A concept without a path is shown among its siblings. A deprecated one has a URI but no node. */
export function placeOf(map, { path: names, concept }) {
  const node = map.nodeOf(concept);
  let path = [
    map.root,
    ...(names ?? "")
      .split(" ")
      .slice(1)
      .map((name) => map.names.indexOf(name)),
  ];
  if (!names || !map.isPath(path)) path = map.pathTo(map.parents[node]?.[0] ?? map.root);
  const selected = node < 0 ? path.at(-1) : node;
  return { path, selected, uri: concept ?? map.uri(selected) };
}

/** For links that stay while the place changes. */
export const hrefOfConcept = (uri) => hrefWith({ concept: uri, path: null });
