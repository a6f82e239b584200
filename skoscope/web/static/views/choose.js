// Which of several thesauri fits the corpus best.
import { download, get } from "../frame/api.js";
import { context, ofCorpus } from "../frame/context.js";
import { checkbox, field, input } from "../frame/forms.js";
import { progress, uploadAll } from "../frame/jobs.js";
import {
  button,
  card,
  counted,
  element,
  empty,
  formatPercent,
  heading,
  languageName,
  row,
  styles,
} from "../frame/parts.js";
import { change } from "../frame/router.js";
import { table } from "../frame/tables.js";
import { plainWords } from "../frame/wording.js";
import { warnings } from "../results/messages.js";
import { region } from "../results/region.js";

const ROUTE = "/thesaurus-ranking";
const MOST_THESAURI = 20;

const share = (value) => formatPercent(value, 1);
const lead = (text) => element("p", { className: "muted" }, text);

/** The address holds the thesauri that are left out, and each upload as ID:FILE. No name has a slash. */
const listIn = (text) => text?.split("/").filter(Boolean) ?? [];
const uploadsIn = (text) => listIn(text).map((entry) => entry.match(/^([^:]*):?(.*)$/s));

function shape(name, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const attribute of Object.entries(attributes)) made.setAttribute(...attribute);
  made.append(...children);
  return made;
}

function bar({ topic_coverage, topic_coverage_interval: [low, high] }, dark) {
  return shape(
    "svg",
    { class: "coverage-bar", "aria-hidden": true },
    shape("rect", { class: "whole", height: "100%", width: share(topic_coverage) }),
    shape("rect", { class: "part", height: "100%", width: share(Math.max(0, topic_coverage - dark)) }),
    shape("line", { x1: share(low), x2: share(high), y1: "50%", y2: "50%" }),
  );
}

/** A thesaurus that is not ranked has no figure. */
function coverageColumns(dark) {
  const measured = (cell, instead) => (each) => ("topic_coverage" in each ? cell(each) : instead);
  const interval = (each) => element("small", {}, each.topic_coverage_interval.map(share).join(" to "));
  return [
    ["Topic coverage", measured((each) => element("b", {}, share(each.topic_coverage)), ""), "number"],
    ["95% interval", measured(interval, ""), "number"],
    [
      element("span", { className: "unseen" }, "As a bar"),
      measured((each) => bar(each, each[dark]), "No labels in the corpus’s language"),
      "bar-cell",
    ],
  ];
}

function coverageTable(columns, items) {
  const made = table(columns, items);
  made.classList.add("coverage-table");
  return made;
}

function results({ documents, language, summary, thesauri, unranked, pairs, warnings: notes }, query) {
  const name = ["Thesaurus", (each) => each.thesaurus];
  const terms = (each) =>
    element("p", { className: "words" }, each.exclusive_terms.map((term) => element("span", {}, term)));
  const save = (text, format) =>
    button(text, () =>
      download(ofCorpus(`${ROUTE}/export`), `thesauri-for-${context.corpus}.${format}`, { query: { ...query, format } }),
    );
  return [
    element("div", { className: "ranking-answer" }, summary.map((sentence) => element("p", {}, plainWords(sentence)))),
    card(
      "The ranking",
      lead(
        `For ${counted(documents, "document")}, read mainly in ${languageName(language)}. ` +
          "The strong blue part of a bar is what no other of these thesauri covers.",
      ),
      coverageTable(
        [["Rank", (each) => each.rank ?? ""], name, ["Concepts", (each) => each.concepts, "number"], ...coverageColumns("exclusive")],
        [...thesauri, ...unranked],
      ),
    ),
    pairs.length > 0 &&
      card(
        "What only one of them covers",
        lead("You would lose this without that thesaurus, even if you used all the others."),
        coverageTable([name, ["Share", (each) => share(each.exclusive), "number"], ["For example", terms]], thesauri),
      ),
    pairs.length > 0 &&
      card(
        "What two cover together",
        lead("The strong blue part of a bar is what the second thesaurus adds to the first."),
        coverageTable(
          [
            ["Thesauri", ({ first, second }) => `${first} and ${second}`],
            ["The second adds", (pair) => share(pair.gain), "number"],
            ...coverageColumns("gain"),
          ],
          pairs,
        ),
      ),
    warnings(notes),
    row(save("Download the report", "html"), save("Download as CSV", "csv")),
  ];
}

function choices({ without, files, documents_in }, signal) {
  const set = (key, list) => change({ [key]: list.join("/") });
  const out = listIn(without);
  const held = context.thesauri.map(({ name }) =>
    checkbox(`thesaurus ${name}`, name, !out.includes(name), (on) =>
      set("without", on ? out.filter((other) => other !== name) : [...out, name]),
    ),
  );
  const uploaded = uploadsIn(files).map(([entry, id, file]) =>
    checkbox(`file ${id}`, file, true, () => set("files", listIn(files).filter((other) => other !== entry))),
  );
  const picker = element("input", { type: "file", multiple: true, hidden: true, ariaLabel: "Thesaurus files" });
  picker.onchange = async () => {
    const [chosen, sending] = [[...picker.files], progress("Uploading", signal)];
    made.after(sending);
    picker.value = "";
    const ids = await uploadAll(chosen, sending).finally(() => sending.remove());
    set("files", [...listIn(files), ...ids.map((id, i) => `${id}:${chosen[i].name}`)]);
  };
  const language = input("documents_in", {
    value: documents_in ?? "",
    placeholder: "Automatic, or type en",
    onchange: () => change({ documents_in: language.value.trim() }),
  });
  const made = element(
    "div",
    { className: "controls" },
    element("div", { className: "controls", role: "group", ariaLabel: "Thesauri" }, held, uploaded),
    context.mayEdit && [button("Add a thesaurus file…", () => picker.click()), picker],
    field("Language of the documents", language),
  );
  return made;
}

export default async function show(page, { params, signal }) {
  await styles("choose");
  const controls = region(async (asked) => choices(asked, signal), signal, "");
  const result = region(
    async ({ without, files, documents_in }, signal) => {
      const held = context.thesauri.map(({ name }) => name).filter((name) => !listIn(without).includes(name));
      const thesauri = [...held, ...uploadsIn(files).map(([, id]) => `upload:${id}`)];
      if (thesauri.length < 2) {
        const advice = "Tick them above. An editor can also add a file here, which changes nothing in the workspace.";
        return empty("This needs at least two thesauri", advice);
      }
      if (thesauri.length > MOST_THESAURI) return empty(`Tick up to ${MOST_THESAURI} thesauri`);
      const query = { thesauri, language: documents_in };
      return results(await get(ofCorpus(ROUTE), query, signal), query);
    },
    signal,
    "Matching the labels of each thesaurus…",
  );
  page.append(
    heading(
      `Which thesaurus fits ${context.corpus} best?`,
      "Topic coverage is the share of the corpus’s specialist words and phrases that a thesaurus has a label for.",
    ),
    controls,
    result,
  );
  function update({ without, files, documents_in }) {
    for (const part of [controls, result]) part.show({ without, files, documents_in });
  }
  update(params);
  return update;
}
