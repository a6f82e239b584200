// The headline figures, for the annotations and the documents that the map shows.
import { get } from "../frame/api.js";
import { context, ofThesaurus } from "../frame/context.js";
import { counted, element, failure, figures, formatNumber, formatPercent } from "../frame/parts.js";
import { setTitle } from "../frame/sets.js";
import { sliceInWords } from "./choices.js";
import { LISTED } from "./ranking.js";

export const isManual = (set) => set.name.endsWith("/manual");

export const fitOf = (set, where, signal) =>
  get(ofThesaurus("/fit"), { set: set.name, where, limit: LISTED, labels: context.shownLanguage }, signal);

/** What the figures are of. */
export const scopeOf = (set, where) => `${setTitle(set.name)}, in ${where.length ? `the documents with ${sliceInWords(where)}` : "all documents"}`;

function topicCoverage(fit) {
  if (!fit) return ["Topic coverage", "–", "needs documents that the indexer has read"];
  const [low, high] = fit.topic_coverage_interval;
  const range = high - low < 1 ? ` (likely ${formatPercent(low)} to ${formatPercent(high)})` : "";
  return ["Topic coverage", formatPercent(fit.topic_coverage), `of the specialist words have a label${range}`];
}

const conceptsUsed = ({ coverage }) => [
  "Concepts used",
  formatPercent(coverage.share_used),
  `${formatNumber(coverage.used)} of ${counted(coverage.assignable, "concept")}`,
];

const documentCount = ({ documents, coverage }) => [
  "Documents",
  formatNumber(documents),
  `${formatNumber(coverage.documents_without_concept)} without a concept`,
];

function agreement(fit) {
  const { evaluation, unmeasured } = fit;
  const needs = unmeasured ? "need documents that the model was not trained on" : "need documents with manual subjects";
  if (!evaluation) return [documentCount(fit), ["Precision, recall", "–", needs]];
  const { precision, recall, training_documents } = evaluation.exact;
  const unseen = training_documents ? ", without training documents" : "";
  return [
    ["Precision", formatPercent(precision, 1), `of the concepts found are also manual subjects${unseen}`],
    ["Recall", formatPercent(recall, 1), `of the manual subjects are found${unseen}`],
  ];
}

/** The manual subjects have no precision of their own. Topic coverage is the same for every set. */
async function figuresOf(set, where, fitted, signal) {
  if (!isManual(set)) return fitted.then((fit) => [topicCoverage(fit), conceptsUsed(fit), ...agreement(fit)]);
  const [counts, fit] = await Promise.all([
    get(ofThesaurus("/stats"), { set: set.name, where }, signal),
    fitted?.catch(() => null),
  ]);
  const each = ["Subjects", counts.annotations_per_document.toFixed(1), "for each document, on average"];
  return [topicCoverage(fit), conceptsUsed(counts), documentCount(counts), each];
}

/** It has its full size at once, so that the map below does not jump. */
export const awaitedHeadline = (scope = "Measuring…") => [
  element("p", { className: "scope" }, scope),
  figures(["Topic coverage", "Concepts used", "Precision", "Recall"].map((name) => [name, "…", "Measuring"])),
];

export function headlineOf(set, where, fitted, signal) {
  const [scope, awaited] = awaitedHeadline(scopeOf(set, where));
  figuresOf(set, where, fitted, signal).then(
    (items) => awaited.replaceWith(figures(items)),
    (error) => error.name === "AbortError" || awaited.replaceWith(failure(error)),
  );
  return [scope, awaited];
}
