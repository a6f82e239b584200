// What is evaluated, against what and how, and the figures that come of it.
import { get, path } from "../frame/api.js";
import { context, ofCorpus } from "../frame/context.js";
import { field, select } from "../frame/forms.js";
import { counted, element, figures, formatPercent } from "../frame/parts.js";
import { change } from "../frame/router.js";
import { warnings } from "../results/messages.js";
import { chosenSet, setField } from "../results/sets.js";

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
const WITHOUT_CONCEPT = / scores 0 on ([\d,]+) document/;
const BY_PEOPLE = ["manual", "corrected"];
const TOPS = [["", "All"], ...[1, 3, 5, 10].map((top) => [top, `The best ${top}`])];

export function scoringOf(params, sets) {
  const set = chosenSet(
    sets.toSorted((a, b) => BY_PEOPLE.includes(a.own) - BY_PEOPLE.includes(b.own)),
    params.set,
  ).own;
  const others = sets.filter(({ own }) => own !== set);
  const usual = ["manual", `manual-${context.thesaurus}`, "corrected"].find((name) => others.some(({ own }) => own === name));
  const asked = params.reference === set ? null : params.reference;
  const reference = chosenSet(others, asked ?? usual, "reference").own;
  return { set, reference, measure: params.measure ?? "lin", top: params.top };
}

/** Asks a route of the evaluation. */
export function evaluated(route, { set, reference, ...scoring }, query, signal) {
  const all = { ...scoring, reference: `${context.corpus}/${reference}`, thesaurus: context.thesaurus, ...query };
  return get(ofCorpus(path`/sets/${set}/evaluation` + route), { ...all, labels: context.language }, signal);
}

export function scoringControls(scoring, sets) {
  const choose = (name) => (value) => change({ [name]: value, dot: null, offset: null });
  return [
    setField("Evaluate", "set", sets, scoring.set, choose("set")),
    setField(
      "Against",
      "reference",
      sets.filter(({ own }) => own !== scoring.set),
      scoring.reference,
      choose("reference"),
    ),
    field("A near miss gets", select("measure", MEASURES, scoring.measure, choose("measure"))),
    field("Concepts of each document", select("top", TOPS, scoring.top, choose("top"))),
  ];
}

export function figuresInWords(evaluation, { measure }) {
  function figure(name, key, meaning) {
    const interval = evaluation.intervals[key];
    const likely =
      interval &&
      element(
        "span",
        { className: "below" },
        `Likely ${formatPercent(interval.low, 1)} to ${formatPercent(interval.high, 1)}.`,
      );
    return [name, formatPercent(evaluation[key], 1), [meaning, likely]];
  }
  const credit =
    measure === "exact" ? "Only exact matches count." : "A near miss, such as a broader concept, counts in part.";
  const left = evaluation.left_out
    ? `, leaving out ${counted(evaluation.left_out, "document")} with nothing to compare with`
    : "";
  const bare = evaluation.warnings.map((text) => text.match(WITHOUT_CONCEPT)?.[1]).find(Boolean);
  const zero = bare ? ` Nothing was found in ${bare} of them.` : "";
  return [
    figures([
      figure("Precision", "precision", "Of what was found, this is right."),
      figure("Recall", "recall", "Of what is wanted, this was found."),
      figure("Both together (F1)", "f1", "High only where both are high."),
      figure("Top-five score", "f1_at_5", "F1 of the five best, matched exactly."),
    ]),
    element(
      "p",
      { className: "muted" },
      `Measured on ${counted(evaluation.documents, "document")}${left}.${zero} ${credit}`,
    ),
    warnings(evaluation.warnings.filter((text) => !WITHOUT_CONCEPT.test(text))),
  ];
}
