// All there is to say about a concept, in sections that the panel and the page arrange.
import { get } from "../frame/api.js";
import { context, ofThesaurus } from "../frame/context.js";
import { element, formatDate, formatNumber, later, link, webLink } from "../frame/parts.js";
import { href } from "../frame/router.js";
import { editButton, removeButton } from "./editor.js";
import { changeInWords, line, listOf, none, section, tag, words } from "./lines.js";
import { rulesOf, sightingsOf } from "./matches.js";
import { membershipsOf } from "./memberships.js";
import { missingLabelsOf } from "./missing-labels.js";

const MOST_PATHS = 1000;
const [MOST_REVISIONS, MOST_CHANGES] = [50, 5];

export function titleOf({ uri, label, notations, deprecated, assignable }, level) {
  const badges = [
    ...notations,
    deprecated ? "deprecated" : !assignable && "category, never assigned",
  ].filter(Boolean);
  return [
    element(level, {}, label || uri),
    element("p", { className: "uri" }, webLink(uri)),
    badges.length &&
      element(
        "p",
        { className: "row" },
        badges.map((text) => element("span", { className: "badge" }, text)),
      ),
  ];
}

function labelsOf(concept) {
  const wanted = context.language ?? context.thesaurusInfo.languages[0];
  const rank = ({ kind, language }) => 2 * (language !== wanted) + (kind !== "preferred");
  const entry = ({ kind, text, language }) =>
    line(
      [
        kind === "preferred" ? element("b", {}, text) : text,
        tag(language),
        kind === "hidden" && tag(kind),
      ],
      !concept.deprecated && removeButton(`Remove the label ${text}`, concept, { edit: "remove-label", text, language }),
    );
  return listOf(
    concept.labels.toSorted((a, b) => rank(a) - rank(b)),
    entry,
  );
}

function notesOf(concept) {
  const entry = ({ kind, text, language }) =>
    line(
      [element("small", {}, words(kind)), tag(language), element("p", {}, text)],
      !concept.deprecated && editButton("Change", concept, { edit: "set-note", kind, text, old_text: text, language }),
      !concept.deprecated && removeButton(`Remove the ${words(kind)}`, concept, { edit: "remove-note", kind, text, language }),
    );
  return listOf(concept.notes, entry, 3);
}

/** `counterparts` are the mapped concepts of other loaded thesauri, which come first. */
function mappingsOf(concept, counterparts) {
  const entry = ({ relation, uri, label, thesaurus, incoming }) =>
    line(
      [
        element("small", {}, words(relation), thesaurus && ` ${incoming ? "from" : "in"} ${thesaurus}`),
        thesaurus
          ? element("p", {}, link(label, href("concept", { thesaurus, uri })))
          : element("p", { className: "uri" }, webLink(uri)),
      ],
      !incoming &&
        removeButton(`Remove the mapping to ${uri}`, concept, { edit: "remove-mapping", uri }),
    );
  const loaded = new Set(counterparts.map(({ relation, uri }) => relation + uri));
  const others = concept.mappings.filter(({ relation, uri }) => !loaded.has(relation + uri));
  return listOf([...counterparts, ...others], entry, 4);
}

function historyOf({ items }, { uri, label }) {
  const all = (text) => link(text, href("history", { concept: uri, label }));
  const told = (change) => element("p", { className: "muted" }, changeInWords(change, uri));
  const entry = ({ revision, kind, author, time, reason, changes, undone_in: undone }) =>
    line([
      element("p", {}, reason, undone && [" ", element("span", { className: "badge" }, `Undone in revision ${undone}`)]),
      kind !== "load" && [
        changes.slice(0, MOST_CHANGES).map(told),
        changes.length > MOST_CHANGES && element("p", {}, all(`See all ${formatNumber(changes.length)} changes`)),
      ],
      element("small", {}, `Revision ${revision} · ${author} · ${formatDate(time)}`),
    ]);
  return [listOf(items, entry, 3), items.length === MOST_REVISIONS && all("See the whole history")];
}

export function sectionsOf(concept, { sightings, hrefOf, passages, signal }) {
  const ask = (route, query) =>
    get(ofThesaurus(route), { concept: concept.uri, language: context.language, ...query }, signal);
  const linkTo = ({ uri, label }) => link(label || uri, hrefOf(uri));
  const add = (edit, text = "Add") => editButton(text, concept, { edit });
  const history =
    context.mayReadPrivate &&
    section("History", later(ask("/history", { limit: MOST_REVISIONS }).then((page) => historyOf(page, concept))));
  if (concept.deprecated)
    return {
      replacements: section(
        "Replaced by",
        listOf(concept.replacements, (other) =>
          line(
            linkTo(other),
            removeButton(`Remove the replacement ${other.label}`, concept, { edit: "remove-replacement", replacement: other }),
          ),
        ),
        add("add-replacement"),
      ),
      labels: section("Labels", labelsOf(concept)),
      notes: section("Notes", notesOf(concept)),
      history,
    };

  const links = (others, edit, key, words) =>
    listOf(others, (other) =>
      line(
        linkTo(other),
        edit && removeButton(`${words} ${other.label}`, concept, { edit, [key]: other }),
      ),
    );
  const pathsOf = ({ paths, total }) => [
    listOf(
      paths,
      (path) =>
        line(path.map((step, i) => (i < path.length - 1 ? [linkTo(step), " › "] : step.label))),
      4,
    ),
    total > paths.length &&
      none(`These are ${formatNumber(paths.length)} of ${formatNumber(total)}.`),
  ];
  const similar = ({ items }) =>
    listOf(items, (other) => line(linkTo(other), element("small", {}, other.score.toFixed(2))));
  return {
    matches: sightings && concept.assignable && sightingsOf(concept, sightings, passages, signal),
    rules:
      context.mayReadPrivate &&
      concept.assignable &&
      section(
        "Rules for the indexer",
        later(ask("/rules").then(({ items }) => rulesOf(concept, items))),
        add("hint", "Hint"),
        add("block", "Block"),
      ),
    labels: section("Labels", [labelsOf(concept), missingLabelsOf(concept)], add("rename", "Rename"), add("add-label")),
    notes: section("Notes", notesOf(concept), add("add-note")),
    notations:
      concept.notations.length > 0 &&
      section(
        "Notations",
        listOf(concept.notations, (text) =>
          line(text, removeButton(`Remove the notation ${text}`, concept, { edit: "remove-notation", text })),
        ),
        add("add-notation"),
      ),
    memberships: membershipsOf(concept, ask("/memberships", { limit: 1000 })),
    paths: section("Paths from the top", later(ask("/paths", { limit: MOST_PATHS }).then(pathsOf))),
    broader: section(
      "Broader",
      links(concept.broader, "remove-parent", "parent", "Remove the parent"),
      add("move", "Move"),
      add("add-parent"),
    ),
    narrower: section("Narrower", links(concept.narrower), add("create", "New")),
    related: section(
      "Related",
      links(concept.related, "remove-related", "other", "Remove the link to"),
      add("add-related"),
    ),
    mappings: section(
      "Mappings",
      context.thesauri.length > 1
        ? later(ask("/counterparts", { limit: 1000 }).then(({ items }) => mappingsOf(concept, items)))
        : mappingsOf(concept, []),
      add("add-mapping"),
    ),
    similar: section("Most similar", later(ask("/nearest", { limit: 6 }).then(similar))),
    history,
  };
}
