// A concept's own page.
import { editButton } from "../concept/editor.js";
import { sectionsOf, titleOf } from "../concept/sections.js";
import { get } from "../frame/api.js";
import { conceptHref, readConcept } from "../frame/concepts.js";
import { context, ofThesaurus } from "../frame/context.js";
import { element, figures, formatNumber, link, row, styles } from "../frame/parts.js";
import { href } from "../frame/router.js";
import { setsOf, setTitle, upkeep } from "../frame/sets.js";
import { openProposals } from "../review/concept.js";

async function numbersOf({ uri, depth, hyponyms, intrinsic_ic, assignable }, sets, signal) {
  const documents = async ({ name }) => {
    const found = await get(
      ofThesaurus("/evidence"),
      { concept: uri, set: name, limit: 1 },
      signal,
    );
    return [
      setTitle(name),
      formatNumber(found.documents),
      `in ${context.corpus}`,
      found.documents === 1 ? "document" : "documents",
    ];
  };
  const counted = [
    sets.find(({ recipe }) => recipe),
    sets.find(({ name }) => name.endsWith("/manual")),
  ].filter((set) => set && assignable);
  return figures([
    ...(await Promise.all(counted.map(documents))),
    ["Depth", formatNumber(depth), `${depth === 1 ? "step" : "steps"} from the top`],
    ["Concepts below", formatNumber(hyponyms), "at any depth"],
    ["Specificity", intrinsic_ic.toFixed(2), "0 is the most general, and 1 the most specific"],
  ]);
}

export default async function show(page, { params, signal }) {
  const [concept, sets] = await Promise.all([
    readConcept(params.uri, signal),
    setsOf(context.corpus, signal),
    styles("concept"),
  ]);
  const indexed = sets.find(({ recipe }) => recipe);
  const numbers = concept.deprecated ? "" : await numbersOf(concept, sets, signal);
  const parts = sectionsOf(concept, {
    sightings: indexed && { set: indexed.name },
    hrefOf: conceptHref,
    passages: 5,
    signal,
  });
  const column = (...names) => {
    const own = names.map((name) => parts[name]).filter(Boolean);
    return own.length && element("div", { className: "card" }, own);
  };
  const actions = row(
    !concept.deprecated && link("Show on the map", href("map", { concept: concept.uri }), "button"),
    editButton("Edit…", concept, {}, "primary"),
  );
  document.title = `${concept.label} · Skoscope`;
  page.append(
    element(
      "header",
      { className: "heading" },
      element("div", { className: "title" }, titleOf(concept, "h1")),
      actions,
    ),
    await openProposals(concept, signal),
    upkeep(indexed),
    numbers,
    element(
      "div",
      { className: "cards" },
      column("replacements", "labels", "notations", "notes", "mappings", "history"),
      column("paths", "broader", "narrower", "related", "memberships"),
      column("matches", "rules", "similar"),
    ),
  );
}
