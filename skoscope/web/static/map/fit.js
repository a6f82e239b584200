// The headline figures of the fit.
import { get } from "../frame/api.js";
import { ofThesaurus } from "../frame/context.js";
import { counted, failure, figures, formatNumber, formatPercent, element } from "../frame/parts.js";

export const fitOf = (set, signal) => get(ofThesaurus("/fit"), { set: set.name, limit: 1 }, signal);

function figuresOf({ suitability, suitability_by_chance, coverage, evaluation, documents }) {
  const agreement = evaluation && [
    ["Precision", formatPercent(evaluation.exact.precision, 1), "of the concepts found are manual subjects"],
    ["Recall", formatPercent(evaluation.exact.recall, 1), "of the manual subjects were found"],
  ];
  return figures([
    ["Suitability", suitability.toFixed(2), `Lower is closer. Chance would give ${suitability_by_chance.toFixed(2)}.`, "bits"],
    ["Coverage", formatPercent(coverage.share_used), `${formatNumber(coverage.used)} of ${counted(coverage.assignable, "concept")} are used`],
    ...(agreement ?? [
      ["Documents", formatNumber(documents), `${formatNumber(coverage.documents_without_concept)} got no concept`],
      ["Precision, recall", "–", "need documents with manual subjects"],
    ]),
  ]);
}

/** It has its full size at once, so that the map below does not jump. */
export function headlineOf(fitted) {
  const waiting = figures(["Suitability", "Coverage", "Precision", "Recall"].map((name) => [name, "…", "Measuring"]));
  const made = element("div", {}, waiting);
  fitted.then(
    (fit) => made.replaceChildren(figuresOf(fit)),
    (error) => error.name === "AbortError" || made.replaceChildren(failure(error)),
  );
  return made;
}
