// Two indexers side by side against the same reference, and whether one is better beyond chance.
import { context } from "../frame/context.js";
import { counted, element, formatNumber, formatPercent } from "../frame/parts.js";
import { table } from "../frame/tables.js";
import { warnings } from "../results/messages.js";
import { creditInWords, evaluated, FIGURES, WITHOUT_CONCEPT } from "./scoring.js";

const points = (share) => `${share < 0 ? "−" : "+"}${Math.abs(100 * share).toFixed(1)}`;

function answer({ verdict, figures: { f1 } }, { set, baseline }) {
  if (!f1.interval) return ["There are too few documents to tell which is better.", ""];
  if (verdict === "unclear")
    return [`There is no clear difference between “${set}” and “${baseline}”.`, "The difference in F1 may be chance."];
  const [better, worse] = verdict === "better" ? [set, baseline] : [baseline, set];
  return [`“${better}” is better than “${worse}”.`, "The difference in F1 is too large to be chance."];
}

function byDocument({ documents, wins, losses, ties }, { set, baseline }) {
  return (
    `Of ${counted(documents, "document")}, “${set}” does better on ${formatNumber(wins)} ` +
    `and “${baseline}” on ${formatNumber(losses)}. They are equal on ${formatNumber(ties)}.`
  );
}

/** The test shortens the set that gives more concepts, which changes its figures. */
function shortened({ tested_top, baseline_top }, { set, baseline, top }) {
  const [name, most] = [[set, tested_top], [baseline, baseline_top]].find(([, most]) => most && most !== Number(top)) ?? [];
  if (!name) return "";
  const kept = most === 1 ? "its best concept counts" : `its best ${most} concepts count`;
  return `“${name}” gives more concepts. To be fair to both, only ${kept} in each document, so its figures differ from those that it has alone.`;
}

function nothingFound({ warnings }) {
  const told = warnings.map((text) => text.match(WITHOUT_CONCEPT)?.groups).filter(Boolean);
  return told.map(({ set, count }) => ` “${set}” found nothing in ${count} of the documents.`);
}

function figureTable(contest, { set, baseline }) {
  const better = { better: set, worse: baseline };
  const rows = FIGURES.map(([key, name, meaning]) => ({ name, meaning, ...contest.figures[key] }));
  const share = (side, winning) => (row) =>
    element(row.verdict === winning ? "b" : "span", {}, formatPercent(row[side], 1));
  const range = ({ interval }) => (interval ? `${points(interval.low)} to ${points(interval.high)}` : "–");
  const columns = [
    ["Figure", ({ name, meaning }) => [name, element("small", { className: "below" }, meaning)]],
    [set, share("tested", "better"), "number"],
    [baseline, share("baseline", "worse"), "number"],
    ["Difference in points", ({ difference }) => points(difference), "number"],
    ["Likely range (95%)", range, "number"],
    ["Which is better", ({ verdict }) => better[verdict] ?? element("span", { className: "muted" }, "Not clear")],
  ];
  return table(columns, rows);
}

export async function sideBySide(scoring, signal) {
  const contest = await evaluated("/against", scoring, { baseline: `${context.corpus}/${scoring.baseline}` }, signal);
  const [verdict, chance] = answer(contest, scoring);
  return [
    element(
      "section",
      { className: "card contest", ariaLabel: "Side by side" },
      element("h2", { className: "answer-line" }, verdict),
      element("p", {}, `${chance} ${byDocument(contest, scoring)}`),
      figureTable(contest, scoring),
      element("p", { className: "muted" }, `${creditInWords(scoring)} ${shortened(contest, scoring)}`, nothingFound(contest)),
    ),
    warnings(contest.warnings.filter((text) => !WITHOUT_CONCEPT.test(text))),
  ];
}
