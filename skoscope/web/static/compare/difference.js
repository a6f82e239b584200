// What changed from one version of a thesaurus to another, and the documents that this affects.
import { documentHref } from "../documents/addresses.js";
import { download } from "../frame/api.js";
import { conceptLink } from "../frame/concepts.js";
import { context, ofThesaurus } from "../frame/context.js";
import { button, card, counted, element, empty, formatNumber, link, row } from "../frame/parts.js";
import { hrefWith } from "../frame/router.js";
import { setTitle } from "../frame/sets.js";
import { table } from "../frame/tables.js";
import { blockOf, conceptLinks, numberOf, pagedTable } from "../results/lists.js";
import { warnings } from "../results/messages.js";
import { deviationColumns } from "./deviations.js";

const BASES = {
  renamed: "The same concept, renamed",
  replacement: "Stated replacement",
  label: "Took over its label",
  ancestor: "Nearest broader concept left",
  none: "Nothing to suggest",
};

const ALWAYS_COUNTED = ["added", "removed", "deprecated", "moved", "relabelled", "deviations"];

const DOUBTS = {
  "scope note": () => "Its scope note changed.",
  "narrower concepts": () => "It has new narrower concepts.",
  "entry terms": (subject) => `It lost ${subject.lost_terms.map(({ text }) => `“${text}”`).join(", ")}.`,
};

const inWords = (kind) => kind.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);

function wordings(tag) {
  return ({ text, language, kind }) =>
    element("div", {}, element(tag, {}, text), " ", element("small", {}, `${language} ${inWords(kind)}`));
}

/** A list of what was said of a concept or a group before, and what is said of it after. */
function details(title, owner) {
  const side = (name, tag) => (each) => each[name].map(wordings(tag));
  return [title, [owner, ["Before", side("before", "del")], ["After", side("after", "ins")]]];
}

const notated = (show) => (concept) =>
  element("span", {}, concept.notations?.length > 0 && element("small", {}, `${concept.notations.join(", ")} `), show(concept));

/** Each list's title and columns. `before` and `after` show a concept of either side. */
function listsOf(before, after) {
  const advice = [
    ["Use instead", (each) => conceptLinks(each.reassign_to, after)],
    ["Why", ({ basis }) => BASES[basis]],
  ];
  const document = ({ document_id: id, set }) => link(id, documentHref(id, { set: set.split("/")[1] }));
  return {
    added: [
      "Added",
      [
        ["Concept", after],
        ["Under", ({ parents }) => conceptLinks(parents, after)],
      ],
    ],
    removed: ["Removed", [["Concept", before], ...advice]],
    deprecated: ["Retired", [["Concept", before], ...advice]],
    moved: [
      "Moved",
      [
        ["Concept", after],
        ["Was under", (each) => conceptLinks(each.before, before)],
        ["Is now under", (each) => conceptLinks(each.after, after)],
      ],
    ],
    relabelled: [
      "Relabelled",
      [
        ["Concept", after],
        ["Labels lost", (each) => each.before.map(wordings("del"))],
        ["Labels gained", (each) => each.after.map(wordings("ins"))],
      ],
    ],
    notes: details("Notes", ["Concept", after]),
    related: details("Related links", ["Concept", after]),
    mappings: details("Mappings", ["Concept", after]),
    notations: details("Notations", ["Concept", after]),
    groups: details("Groups", ["Group", ({ label, change }) => (change === "changed" ? label : `${label} (${change})`)]),
    affected: [
      "Subjects to change",
      [["Document", document], ["In", ({ set }) => setTitle(set)], ["Has", before], ...advice],
    ],
    to_review: [
      "Subjects to review",
      [
        ["Document", document],
        ["In", ({ set }) => setTitle(set)],
        ["Has", after],
        ["Why", (subject) => subject.reasons.map((reason) => DOUBTS[reason](subject)).join(" ")],
        ["Consider", ({ consider }) => conceptLinks(consider, after)],
      ],
    ],
    deviations: ["Changed neighbours", deviationColumns(({ term, label }) => after({ uri: term, label }))],
  };
}

function impact(sets) {
  const columns = [
    ["Concepts", ({ set }) => setTitle(set)],
    ["Documents", ({ documents }) => documents, "number"],
    ["With a subject to change", ({ affected }) => affected, "number"],
    ["Left without a subject", (set) => set.left_without_subject, "number"],
    ["With a moved subject", (set) => set.with_moved_subject, "number"],
    ["With a subject to review", (set) => set.to_review, "number"],
  ];
  return sets.length > 0 && card("Documents affected", table(columns, sets));
}

/** The name of the release that a side is, if it is one of this thesaurus. */
function releaseOf(side) {
  const [thesaurus, name] = side.split("@");
  return thesaurus === context.thesaurus && /\D/.test(name ?? "") ? name : null;
}

function releaseNotes({ first, second, language }) {
  const query = { release: releaseOf(second), since: releaseOf(first), language };
  const file = ([format, text]) =>
    button(
      text,
      () =>
        download(ofThesaurus("/release-notes/export"), `${context.thesaurus}-${query.release}.${format}`, {
          query: { ...query, format },
        }),
      "small",
    );
  const formats = { html: "Release notes as a page", md: "Release notes in Markdown" };
  return query.release && context.mayReadPrivate && row(Object.entries(formats).map(file));
}

export function differenceQuery(first, second, { documents, offset }) {
  const corpus = documents !== "no" && context.corpusInfo?.sets.length ? context.corpus : null;
  const block = blockOf(offset);
  return { first, second, corpus, language: context.language, ...block, entries: block.limit };
}

export function difference(found, query, { list, offset }) {
  const shown = (side) => notated(side === context.thesaurus ? ({ label, uri }) => conceptLink({ label, uri }) : ({ label, uri }) => label || uri);
  const lists = listsOf(shown(query.first), shown(query.second));
  const { totals } = found;
  const filled = Object.keys(lists).filter((name) => totals[name]);
  if (!filled.length)
    return [
      releaseNotes(query),
      warnings(found.warnings),
      empty(
        "No concept differs",
        "Both have the same concepts, labels, hierarchy, notes, links, notations and groups. Other properties and rules for the indexer are not compared.",
      ),
    ];
  const chosen = filled.includes(list) ? list : filled[0];
  function tab([name, [title]]) {
    const content = [element("b", {}, formatNumber(totals[name])), title];
    const made = totals[name] ? link(content, hrefWith({ list: name, offset: null })) : element("span", {}, content);
    return Object.assign(made, { name, ariaCurrent: name === chosen || null });
  }
  const file = (text, name, more) =>
    button(
      text,
      () => download("/diff/export", `${context.thesaurus}-${name}`, { query: { ...query, offset: null, entries: null, ...more } }),
      "small",
    );
  const files = row(
    file("Download the report", "changes.html"),
    file("Download the changes", "changes.csv", { format: "csv" }),
    totals.affected + totals.to_review > 0 &&
      file("Download the subjects to change", "reassign.csv", { format: "csv", table: "reassignments" }),
  );
  const tabs = Object.entries(lists).filter(
    ([name]) => totals[name] || ALWAYS_COUNTED.includes(name) || (name === "affected" && query.corpus),
  );
  return [
    element(
      "p",
      { className: "muted" },
      `${counted(found.first.concepts, "concept")} before, and ${formatNumber(found.second.concepts)} after.`,
    ),
    releaseNotes(query),
    element("nav", { className: "counted", ariaLabel: "Kinds of change" }, tabs.map(tab)),
    warnings(found.warnings),
    card(
      null,
      element("header", {}, element("h2", {}, lists[chosen][0]), files),
      pagedTable(lists[chosen][1], found[chosen], numberOf(offset), totals[chosen]),
    ),
    impact(found.impact),
  ];
}
