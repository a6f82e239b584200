// What is evaluated, against what and how, and the figures that come of it.
import { get, path } from "../frame/api.js";
import { context, ofCorpus } from "../frame/context.js";
import { field, select } from "../frame/forms.js";
import { counted, element, figures, formatPercent } from "../frame/parts.js";
import { change } from "../frame/router.js";
import { setTitle } from "../frame/sets.js";
import { warnings } from "../results/messages.js";
import { chosenSet } from "../results/sets.js";

const MEASURES = [
  ["lin", "Part credit, by shared meaning (Lin)"],
  ["exact", "No credit: exact matches only"],
  ["wu-palmer", "Part credit, by depth (Wu and Palmer)"],
  ["path", "Part credit, by path length"],
  ["leacock-chodorow", "Part credit (Leacock and Chodorow)"],
  ["jiang-conrath", "Part credit (Jiang and Conrath)"],
  ["resnik", "Part credit (Resnik)"],
];
/** Nearly every indexing gets this warning, so it is told calmly. */
export const WITHOUT_CONCEPT = /(?<set>[^/]+) scores 0 on (?<count>[\d,]+) document/;
const BY_PEOPLE = ["manual", "corrected"];
const TOPS = [["", "All"], ...[1, 3, 5, 10].map((top) => [top, `The best ${top}`])];

/** Each with its key in an evaluation, its name and its meaning. */
export const FIGURES = [
  ["precision", "Precision", "How many of the found concepts are right."],
  ["recall", "Recall", "How many of the wanted concepts were found."],
  ["f1", "Both together (F1)", "It is high only if the first two figures are both high."],
  ["f1_at_5", "Top-five score", "F1 of the five best concepts. Only exact matches count."],
];

export const creditInWords = ({ measure }) =>
  measure === "exact" ? "Only exact matches count." : "A near miss, such as a broader concept, counts in part.";

const rivalsOf = (sets, { set, reference }) => sets.filter(({ own }) => own !== set && own !== reference);

export function scoringOf(params, sets) {
  const set = chosenSet(
    sets.toSorted((a, b) => BY_PEOPLE.includes(a.own) - BY_PEOPLE.includes(b.own)),
    params.set,
  ).own;
  const others = sets.filter(({ own }) => own !== set);
  const usual = ["manual", `manual-${context.thesaurus}`, "corrected"].find((name) => others.some(({ own }) => own === name));
  const asked = params.reference === set ? null : params.reference;
  const reference = chosenSet(others, asked ?? usual, "reference").own;
  const isRival = params.baseline && ![set, reference].includes(params.baseline);
  const baseline = isRival ? chosenSet(rivalsOf(sets, { set, reference }), params.baseline, "baseline").own : undefined;
  return { set, reference, baseline, measure: params.measure ?? "lin", top: params.top };
}

/** Asks a route of the evaluation. */
export function evaluated(route, { set, reference, measure, top }, query, signal) {
  const all = { measure, top, reference: `${context.corpus}/${reference}`, thesaurus: context.thesaurus, ...query };
  return get(ofCorpus(path`/sets/${set}/evaluation` + route), { ...all, labels: context.language }, signal);
}

export function scoringControls(scoring, sets) {
  const choose = (name) => (value) => change({ [name]: value, dot: null, offset: null });
  // The name comes first, because the figures go by it and a long title is cut off.
  const option = ({ own, name }) => [own, own === "manual" ? setTitle(name) : `${own}: ${setTitle(name).replace(` (${own})`, "")}`];
  const setField = (label, key, among, ...first) =>
    field(label, select(key, [...first, ...among.map(option)], scoring[key] ?? "", choose(key)));
  const rivals = rivalsOf(sets, scoring);
  return [
    setField("Evaluate", "set", sets),
    setField("Against", "reference", sets.filter(({ own }) => own !== scoring.set)),
    rivals.length > 0 && setField("Side by side with", "baseline", rivals, ["", "No other indexer"]),
    field("A near miss gets", select("measure", MEASURES, scoring.measure, choose("measure"))),
    field("Concepts of each document", select("top", TOPS, scoring.top, choose("top"))),
  ];
}

export function figuresInWords(evaluation, scoring) {
  function figure([key, name, meaning]) {
    const interval = evaluation.intervals[key];
    const likely =
      interval &&
      element(
        "span",
        { className: "below" },
        `Likely range: ${formatPercent(interval.low, 1)} to ${formatPercent(interval.high, 1)}`,
      );
    return [name, formatPercent(evaluation[key], 1), [meaning, likely]];
  }
  const left = evaluation.left_out
    ? `, leaving out ${counted(evaluation.left_out, "document")} without any wanted concept`
    : "";
  const bare = evaluation.warnings.map((text) => text.match(WITHOUT_CONCEPT)?.groups.count).find(Boolean);
  const zero = bare ? ` Nothing was found in ${bare} of them.` : "";
  return [
    figures(FIGURES.map(figure)),
    element(
      "p",
      { className: "muted" },
      `Measured on ${counted(evaluation.documents, "document")}${left}.${zero} ${creditInWords(scoring)}`,
    ),
    warnings(evaluation.warnings.filter((text) => !WITHOUT_CONCEPT.test(text))),
  ];
}
