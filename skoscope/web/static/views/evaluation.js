// How well an indexing agrees with a reference: in figures, beside another indexing, by document and by concept.
import { agreement } from "../evaluation/agreement.js";
import { weakest } from "../evaluation/concepts.js";
import { sideBySide } from "../evaluation/contest.js";
import { alignment, documentList } from "../evaluation/documents.js";
import { scatter } from "../evaluation/scatter.js";
import { evaluated, figuresInWords, scoringControls, scoringOf } from "../evaluation/scoring.js";
import { context } from "../frame/context.js";
import { switcher } from "../frame/forms.js";
import { card, element, empty, heading, link, styles } from "../frame/parts.js";
import { change, href } from "../frame/router.js";
import { firstIndexing, upkeep } from "../frame/sets.js";
import { region } from "../results/region.js";
import { chosenSet, ownSets } from "../results/sets.js";

const PARTS = [
  ["documents", "By document"],
  ["concepts", "By branch and concept"],
  ["indexers", "Agreement among indexers"],
];

function nothingToCompare(sets) {
  if (!sets.length && context.corpusInfo.sets.includes("manual")) {
    const advice = "Their manual subjects belong to another thesaurus. Choose that thesaurus above, or another corpus.";
    return empty(`These documents have no subjects of ${context.thesaurus}`, advice);
  }
  if (!sets.some(({ recipe }) => !recipe)) {
    const advice =
      "An evaluation compares the indexing with subjects that people gave the documents. Add a corpus that has them, or give some documents subjects in Correct. The map and the advice work without manual subjects.";
    const title = `These documents have no manual subjects${context.thesauri.length > 1 ? ` of ${context.thesaurus}` : ""}`;
    return empty(title, advice, link("Go to Start", href("start"), "button"));
  }
  return firstIndexing();
}

const alone = async (scoring, signal) => figuresInWords(await evaluated("", scoring, {}, signal), scoring);

export default async function show(page, { params, signal }) {
  const [sets] = await Promise.all([ownSets(signal), styles("results"), styles("evaluation")]);
  page.append(heading("Evaluation", "How well the found concepts agree with the subjects that people gave."));
  if (sets.length < 2) return page.append(nothingToCompare(sets));
  scoringOf(params, sets); // It refuses a set that is not there.

  let [figure, dot, opened] = [];
  const choose = (name) => change({ dot: name, document: null, offset: null });
  const controls = region(
    async (scoring) => element("div", { className: "controls" }, scoringControls(scoring, sets)),
    signal,
  );
  const summary = region(
    async (scoring, signal) => {
      details.hidden = false;
      const figures = await (scoring.baseline ? sideBySide : alone)(scoring, signal).catch((error) => {
        if (!signal.aborted) details.hidden = true; // each part would repeat the message
        throw error;
      });
      const shown = [scoring.set, scoring.baseline].filter(Boolean);
      return [...shown.map((name) => upkeep(chosenSet(sets, name))), ...figures];
    },
    signal,
    "Evaluating…",
  );
  const tabs = region(async (part) => switcher("Details", PARTS, part, (by) => change({ by, offset: null })), signal);
  const plot = region(async (scoring, signal) => {
    figure = scatter(await evaluated("/plot", scoring, {}, signal), choose);
    figure.mark(dot);
    return figure;
  }, signal);
  const documents = region((choices, signal) => (choices.id ? alignment : documentList)(choices, signal), signal);
  const byDocument = element("div", { className: "plotted" }, card(null, plot), card(null, documents));
  const byConcept = region(weakest, signal);
  const byIndexer = region(agreement, signal);
  const whose = element("p", { className: "muted" });
  const details = element("div", { className: "stack" }, tabs, whose, byDocument, byConcept, byIndexer);
  page.append(controls, summary, details);

  async function update(asked) {
    const { by, document: id, offset, under, label } = asked;
    const scoring = scoringOf(asked, sets);
    const [part] = PARTS.find(([name]) => name === by) ?? PARTS[0];
    [byDocument, byConcept, byIndexer].forEach((box, i) => (box.hidden = PARTS[i][0] !== part));
    whose.hidden = !scoring.baseline || part === "indexers";
    whose.textContent = `These details are those of “${scoring.set}”. Open a document to see what both indexers found in it.`;
    dot = asked.dot;
    controls.show(scoring);
    const above = summary.show(scoring);
    tabs.show(part);
    if (part === "indexers") return byIndexer.show({ measure: scoring.measure, top: scoring.top });
    if (part === "concepts") return byConcept.show({ scoring, under, label, offset });
    plot.show(scoring);
    figure?.mark(dot);
    await Promise.all([above, documents.show({ scoring, id, dot, offset })]);
    if (id && id !== opened) documents.scrollIntoView({ block: "nearest" });
    opened = id;
  }
  update(params);
  return update;
}
