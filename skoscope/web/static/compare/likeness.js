// How alike two thesauri or classifications are.
import { download } from "../frame/api.js";
import { conceptLink } from "../frame/concepts.js";
import { context } from "../frame/context.js";
import { field, select } from "../frame/forms.js";
import { button, card, element, empty, figures, formatNumber, notice, row } from "../frame/parts.js";
import { change } from "../frame/router.js";
import { blockOf, numberOf, pagedTable } from "../results/lists.js";
import { warnings } from "../results/messages.js";
import { deviationColumns, likeness } from "./deviations.js";
import { filePicker } from "./sides.js";

const CLASSES = [
  ["siblings", "Siblings"],
  ["synonyms", "Synonyms"],
  ["branches", "In one top branch"],
  ["linked", "Linked directly"],
];
const ALIGNMENTS = [
  ["uri", "Their identifier"],
  ["label", "Their labels"],
  ["mappings", "Their mappings"],
];
const NO_FILE = { mappings: null, mappings_file: null };

export function likenessQuery(first, second, { classes = "siblings", align = "uri", mappings, offset }) {
  const matching = mappings ? { align: "mappings", mappings } : { align };
  return { first, second, classes, ...matching, shared_first: true, language: context.language, ...blockOf(offset) };
}

export function likenessControls({ classes, align, mappings }, asked, signal) {
  const choice = (label, name, options, value) =>
    field(
      label,
      select(name, options, value, (chosen) => change({ [name]: chosen, offset: null, ...(name === "align" && NO_FILE) })),
    );
  const file = mappings ? [["file", `The mappings in ${asked.mappings_file ?? "an uploaded file"}`]] : [];
  const matching = choice("Match terms by", "align", [...ALIGNMENTS, ...file], mappings ? "file" : align);
  const take = (name, title) => change({ mappings: name, mappings_file: title, offset: null });
  return [
    choice("Neighbours are", "classes", CLASSES, classes),
    element("div", { className: "side" }, matching, filePicker("A mappings file…", "A file of mappings", take, signal)),
  ];
}

export function comparison(found, query, { offset }, titles) {
  function term({ term: uri, label, side }) {
    const here = ["first", "second"].some((key) => query[key] === context.thesaurus && ["both", key].includes(side));
    const name = here && query.align === "uri" && uri !== label ? conceptLink({ uri, label }) : label;
    return [name, side !== "both" && element("small", { className: "below" }, `only in ${titles[side]}`)];
  }
  const file = (text, format) =>
    button(text, () => download("/compare/export", `comparison.${format}`, { query: { ...query, offset: null, format } }), "small");
  const list = card(
    null,
    element(
      "header",
      {},
      element("h2", {}, "Where they differ most"),
      row(file("Download the report", "html"), file("Download all terms", "csv")),
    ),
    found.common > 0 && element("p", { className: "note" }, "Terms that are on both sides come first."),
    pagedTable(deviationColumns(term), found.terms, numberOf(offset), found.differing),
  );
  return [
    figures([
      ["Alike", likeness(found.similarity), "The share of its neighbours that a term has on both sides, on average."],
      [
        "Terms on both sides",
        formatNumber(found.common),
        `${titles.first} has ${formatNumber(found.first.terms)}, and ${titles.second} has ${formatNumber(found.second.terms)}.`,
      ],
      ["Terms that differ", formatNumber(found.differing), "They have other neighbours, or are on one side only."],
    ]),
    warnings(found.warnings),
    !found.common && query.align === "uri" && notice("Try matching the terms by their labels, their mappings or a mappings file."),
    found.differing ? list : empty("No term differs", "Every term has the same neighbours on both sides."),
  ];
}
