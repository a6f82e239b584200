// The panel beside the map: a concept, or at the top the thesaurus as a whole.
import { figuresOf } from "../charts/details.js";
import { editButton } from "../concept/editor.js";
import { sectionsOf, titleOf } from "../concept/sections.js";
import { conceptHref, readConcept } from "../frame/concepts.js";
import { context } from "../frame/context.js";
import { counted, element, later, link, row } from "../frame/parts.js";
import { gapsOf, keyFindingsOf, misleadingOf } from "./gaps.js";
import { hrefOfConcept } from "./place.js";

const GUIDE =
  "Each tile is a concept: the more concepts below it, the larger. Click one to look closer.";

function overview(fitted, scope) {
  const { name, concepts, revision } = context.thesaurusInfo;
  const create = editButton("New concept", { labels: [], notes: [] }, { edit: "create" }, "small");
  const sentences = ({ summary }) =>
    element(
      "ul",
      { className: "summary" },
      summary.map((text) => element("li", {}, text)),
    );
  const findings = (fit) =>
    element("div", { className: "stack" }, scope && element("p", { className: "muted" }, `These findings are about: ${scope}.`), keyFindingsOf(fit), gapsOf(fit), sentences(fit));
  return element(
    "div",
    { className: "stack" },
    element(
      "div",
      {},
      element("h2", {}, name),
      element("small", {}, `${counted(concepts, "concept")} · revision ${revision}`),
    ),
    create && row(create),
    fitted && later(fitted.then(findings, () => "")),
    element("p", { className: "muted" }, GUIDE),
    !context.corpus &&
      context.mayEdit &&
      element(
        "p",
        { className: "muted" },
        "With a corpus, the map shows where the thesaurus fits its documents.",
      ),
  );
}

/** Its links stay while the map's choices do, so they name the concept alone. */
export function panelOf(map, { uri }, { sightings, fitted, scope, signal }) {
  if (!uri) return overview(fitted, scope);
  const node = map.nodeOf(uri);
  const content = (concept) => {
    const sections = sectionsOf(concept, { sightings, hrefOf: hrefOfConcept, passages: 3, signal });
    const actions = row(
      editButton("Edit…", concept, {}, "small"),
      link("Full page", conceptHref(uri), "button small"),
    );
    const numbers = node >= 0 && figuresOf(map, node);
    if (map.hyponyms[node] && map.figures.length)
      numbers.querySelector(".verdict")?.append(", as a branch");
    const warning = element("div");
    fitted?.then((fit) => warning.append(misleadingOf(fit, uri)), () => {});
    return [...titleOf(concept, "h2"), actions, warning, numbers, Object.values(sections)].flat();
  };
  return later(readConcept(uri, signal).then(content));
}

let scrolled = {};

/** A concept that is shown again, as after a save, stays where the reader had scrolled to. */
export function keepScroll(panel, uri) {
  const top = scrolled.uri === uri ? scrolled.top : 0;
  scrolled = { uri, top };
  requestAnimationFrame(() => {
    if (top) panel.firstChild.style.minHeight = `${top + panel.clientHeight}px`; // while its sections load
    panel.scrollTop = top;
    panel.onscroll = () => (scrolled.top = panel.scrollTop);
  });
}
