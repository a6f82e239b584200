// What is wrong with the thesaurus itself, by severity.
import { download, get } from "../frame/api.js";
import { conceptLink } from "../frame/concepts.js";
import { context, ofThesaurus } from "../frame/context.js";
import { checkbox } from "../frame/forms.js";
import { button, card, element, empty, figures, formatDate, formatNumber, heading, link, styles } from "../frame/parts.js";
import { change, hrefWith } from "../frame/router.js";
import { actionsOf, unmark } from "../quality/actions.js";
import { CHECKS, SEVERITIES } from "../quality/checks.js";
import { blockOf, joined, numberOf, pagedTable } from "../results/lists.js";
import { warnings } from "../results/messages.js";
import { region } from "../results/region.js";
import { ownSets } from "../results/sets.js";

/** A URI, of which the end is enough beside a link, or a language tag. */
const AFTER_A_LABEL = /^(?: <\S*[/#]([^\s>]+)>|@([\w-]+))/;

/** It follows the label of a concept that has none in the chosen language. */
const OTHER_LANGUAGE = / \[[\w-]+\]$/;

const INTENDED = "intended";

const titleOf = (check) => CHECKS[check] ?? check;
const ofSeverity = (issues, name) => issues.filter(({ severity }) => severity === name);

/** A page whose last finding was mended is gone. */
const pageStart = (offset, total) => (numberOf(offset) < total ? numberOf(offset) : blockOf(offset).offset);

function counts({ issues }) {
  const figure = ([severity, { name, means }]) => [
    name,
    formatNumber(ofSeverity(issues, severity).reduce((sum, { findings }) => sum + findings, 0)),
    means,
  ];
  return figures(Object.entries(SEVERITIES).map(figure));
}

function index({ issues, passed, intended }, chosen) {
  function item(issue) {
    const made = link(
      [element("span", {}, titleOf(issue.check)), element("small", {}, formatNumber(issue.findings))],
      hrefWith({ check: issue.check, severity: issue.severity, offset: null }),
    );
    return Object.assign(made, { name: `${issue.check} ${issue.severity}`, ariaCurrent: issue === chosen || null });
  }
  const group = ([severity, { name, sign }]) => {
    const own = ofSeverity(issues, severity);
    return own.length
      ? [element("h2", { className: severity }, element("i", { ariaHidden: true }, sign), name), ...own.map(item)]
      : [];
  };
  const apart = Object.assign(
    link(
      [element("span", {}, "Marked as intended"), element("small", {}, formatNumber(intended.length))],
      hrefWith({ check: INTENDED, severity: null, offset: null }),
      "apart",
    ),
    { name: INTENDED, ariaCurrent: chosen === INTENDED || null },
  );
  const sound = element(
    "details",
    {},
    element("summary", {}, `${passed.length} checks found nothing`),
    element(
      "ul",
      {},
      passed.map((check) => element("li", {}, titleOf(check))),
    ),
  );
  return element(
    "nav",
    { className: "card index", ariaLabel: "Checks" },
    Object.entries(SEVERITIES).flatMap(group),
    intended.length > 0 && apart,
    sound,
  );
}

/** The message, in which each concept's quoted label is a link. Concepts that it does not name follow it. */
function linked({ message, concepts }) {
  const left = [...concepts];
  const parts = message.split('"').flatMap((text, i) => {
    if (i % 2 === 0) return text.replace(AFTER_A_LABEL, (_, id, language) => ` (${id ?? language})`);
    const at = left.findIndex(({ label }) => label === text || label.replace(OTHER_LANGUAGE, "") === text);
    return at < 0 ? `“${text}”` : conceptLink(left.splice(at, 1)[0]);
  });
  return [
    ...parts,
    left.length > 0 && element("small", { className: "below" }, "See ", joined(left.map(conceptLink), "; ")),
  ];
}

function intendedFindings(intended, offset) {
  const entry = (finding) => [
    linked(finding),
    element("small", { className: "below" }, `${finding.reason} — ${finding.author}, ${formatDate(finding.time)}`),
    context.mayEdit && element("div", { className: "row actions" }, button("Take the mark back", () => unmark(finding), "small")),
  ];
  return card(
    "Marked as intended",
    element("p", {}, "These findings are not counted."),
    pagedTable([["Finding", entry], ["Check", ({ check }) => titleOf(check)]], intended, offset),
  );
}

function findings({ check, remedy, findings: count, examples }, offset, corpus) {
  const columns = [["Finding", (finding) => [linked(finding), actionsOf(finding)]], corpus && ["Documents", ({ documents }) => documents, "number"]];
  const all = button(
    "Download all",
    () =>
      download(ofThesaurus("/check/export"), `${context.thesaurus}-${check}.csv`, {
        query: { only: check, corpus, language: context.shownLanguage },
      }),
    "small",
  );
  return card(
    null,
    element("header", {}, element("h2", {}, titleOf(check)), all),
    element("p", {}, element("b", {}, "What to do: "), remedy),
    pagedTable(columns, examples, offset, count),
  );
}

export default async function show(page, { params, signal }) {
  const [[set]] = await Promise.all([ownSets(signal), styles("results"), styles("quality")]);
  const asked = new Map();
  const body = region(
    async ({ used, check, severity, offset }) => {
      const corpus = used && set?.name;
      const query = { corpus, language: context.language, offset: blockOf(offset).offset };
      const key = JSON.stringify(query);
      if (!asked.has(key)) asked.set(key, get(ofThesaurus("/check/overview"), query, signal));
      const found = await asked.get(key);
      const chosen =
        (check === INTENDED && found.intended.length > 0 ? INTENDED : null) ??
        found.issues.find((issue) => issue.check === check && issue.severity === (severity ?? issue.severity)) ??
        found.issues[0];
      const total = chosen === INTENDED ? found.intended.length : chosen?.findings;
      if (query.offset > 0 && query.offset >= total) change({ offset: null }, { replace: true });
      const details = !chosen
        ? empty("Nothing to mend", "The thesaurus passes every check.")
        : chosen === INTENDED
          ? intendedFindings(found.intended, pageStart(offset, total))
          : findings(chosen, pageStart(offset, total), corpus);
      return [
        counts(found),
        warnings(found.warnings),
        element("div", { className: "indexed" }, index(found, chosen), details),
      ];
    },
    signal,
    "Checking the thesaurus. A large one takes a few seconds…",
  );
  const order =
    set &&
    checkbox("used", "Put first what touches the most documents", Boolean(params.used), (used) =>
      change({ used, offset: null }),
    );
  page.append(heading("Quality", "The thesaurus, checked against the rules of SKOS and good practice.", order), body);
  function update(choices) {
    if (order) order.control.checked = Boolean(choices.used);
    body.show(choices);
  }
  update(params);
  return update;
}
