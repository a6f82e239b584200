// The headline figures of the fit.
import { get } from "../frame/api.js";
import { ofThesaurus } from "../frame/context.js";
import { counted, element, failure, figures, formatNumber, formatPercent } from "../frame/parts.js";
import { LISTED } from "./ranking.js";

export const fitOf = (set, signal) => get(ofThesaurus("/fit"), { set: set.name, limit: LISTED }, signal);

function figuresOf(fit) {
  const { coverage, evaluation, documents, unmeasured } = fit;
  const [low, high] = fit.topic_coverage_interval;
  const range = high - low < 1 ? ` (${formatPercent(low)} to ${formatPercent(high)})` : "";
  const unseen = evaluation?.exact.training_documents ? ", without training documents" : "";
  const agreement = evaluation && [
    ["Precision", formatPercent(evaluation.exact.precision, 1), `of the finds are manual subjects${unseen}`],
    ["Recall", formatPercent(evaluation.exact.recall, 1), `of manual subjects are found${unseen}`],
  ];
  return figures([
    ["Topic coverage", formatPercent(fit.topic_coverage), `of the specialist wording has a label${range}`],
    [
      "Concepts used",
      formatPercent(coverage.share_used),
      `${formatNumber(coverage.used)} of ${counted(coverage.assignable, "concept")}`,
    ],
    ...(agreement ?? [
      [
        "Documents",
        formatNumber(documents),
        `${formatNumber(coverage.documents_without_concept)} got no concept`,
      ],
      [
        "Precision, recall",
        "–",
        unmeasured ? "need documents that the model was not trained on" : "need documents with manual subjects",
      ],
    ]),
  ]);
}

/** It has its full size at once, so that the map below does not jump. */
export const awaitedHeadline = () =>
  figures(
    ["Topic coverage", "Concepts used", "Precision", "Recall"].map((name) => [name, "…", "Measuring"]),
  );

export function headlineOf(fitted) {
  const made = element("div", {}, awaitedHeadline());
  fitted.then(
    (fit) => made.replaceChildren(figuresOf(fit)),
    (error) => error.name === "AbortError" || made.replaceChildren(failure(error)),
  );
  return made;
}
