// How alike two thesauri or classifications are.
import { download } from "../frame/api.js";
import { conceptLink } from "../frame/concepts.js";
import { context } from "../frame/context.js";
import { field, select } from "../frame/forms.js";
import { button, card, element, empty, figures, formatNumber, notice, row } from "../frame/parts.js";
import { change } from "../frame/router.js";
import { numberOf, pagedTable } from "../results/lists.js";
import { warnings } from "../results/messages.js";
import { deviationColumns, likeness } from "./deviations.js";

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

export function likenessQuery(first, second, { classes = "siblings", align = "uri" }) {
  return { first, second, classes, align, language: context.language, limit: 500 };
}

export function likenessControls({ classes, align }) {
  const choice = (label, name, options, value) =>
    field(
      label,
      select(name, options, value, (chosen) => change({ [name]: chosen, offset: null })),
    );
  return [choice("Neighbours are", "classes", CLASSES, classes), choice("Match terms by", "align", ALIGNMENTS, align)];
}

export function comparison(found, query, { offset }, titles) {
  function term({ term: uri, label, side }) {
    const here = ["first", "second"].some((key) => query[key] === context.thesaurus && ["both", key].includes(side));
    const name = here && query.align === "uri" && uri !== label ? conceptLink({ uri, label }) : label;
    return [name, side !== "both" && element("small", { className: "below" }, `only in ${titles[side]}`)];
  }
  const file = (text, format) =>
    button(text, () => download("/compare/export", `comparison.${format}`, { query: { ...query, format } }), "small");
  const differing = found.terms.filter(({ deviation }) => deviation > 0);
  const list = card(
    null,
    element(
      "header",
      {},
      element("h2", {}, "Where they differ most"),
      row(file("Download the report", "html"), file("Download all terms", "csv")),
    ),
    pagedTable(deviationColumns(term), differing, numberOf(offset)),
    found.differing > differing.length &&
      element(
        "p",
        { className: "note" },
        `The first ${formatNumber(differing.length)} are listed. The download has them all.`,
      ),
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
    !found.common && query.align === "uri" && notice("Try matching the terms by their labels or their mappings."),
    found.differing ? list : empty("No term differs", "Every term has the same neighbours on both sides."),
  ];
}
