// Files to take away: the thesaurus, annotations, analyses and the report. Tables come back here.
import { versions } from "../compare/sides.js";
import { conditionsOf } from "../documents/filters.js";
import { download, getAll, path } from "../frame/api.js";
import { conceptPicker } from "../frame/concepts.js";
import { context, ofCorpus, ofThesaurus } from "../frame/context.js";
import { field, form, input, select } from "../frame/forms.js";
import { busy, card, element, heading, languageName, styles } from "../frame/parts.js";
import { change } from "../frame/router.js";
import { upkeep } from "../frame/sets.js";
import { choiceOf, controlsOf, sliceButton } from "../map/choices.js";
import { analysisFile, downloadAnalysis } from "../map/ranking.js";
import { marcCard } from "../results/marc.js";
import { warnings } from "../results/messages.js";
import { chosenSet, ownSets, setField } from "../results/sets.js";
import { sheetCard } from "../sheets/apply.js";

const WHOLE = "Everything, with your edits.";
/** By extension: the name, what it holds, and whether it is in one language. */
const THESAURUS_FORMATS = {
  ttl: ["SKOS in Turtle", `${WHOLE} The usual choice for publishing and for keeping.`],
  rdf: ["SKOS in RDF/XML", `${WHOLE} Older systems often ask for this.`],
  jsonld: ["SKOS in JSON-LD", `${WHOLE} It suits web applications.`],
  nt: ["SKOS in N-Triples", `${WHOLE} One statement a line.`],
  xlsx: ["Excel workbook", "One concept a row, with its labels, notes and links."],
  csv: ["CSV table", "One concept a row, with its labels, notes and links."],
  tsv: ["Vocabulary for Annif", "Each concept’s identifier, label and notation.", true],
  txt: ["Synonyms for Solr or Elasticsearch", "Each concept’s labels, as words that find each other.", true],
  "sssom.tsv": ["Mappings in SSSOM", "The links to other vocabularies.", true],
};
const TABLES = [
  ["csv", "CSV table"],
  ["jsonl", "JSON Lines"],
  ["parquet", "Parquet"],
];
const TRIPLES = [
  ["ttl", "Triples in Turtle"],
  ["nt", "Triples in N-Triples"],
];
const DOCUMENTS = [...TABLES, ["tsv", "Corpus for Annif (TSV)"]];
const VIEWS = [
  ["csv", "Ranked list (CSV)"],
  ["png", "Picture (PNG)"],
  ["svg", "Drawing (SVG)"],
  ["html", "Interactive page"],
  ["parquet", "Ranked list (Parquet)"],
];

const muted = (text) => element("p", { className: "muted" }, text);
const remember = (name) => (value) => change({ [name]: value }, { replace: true });

/** A field for a choice in the address, and the value that it shows. */
function choice(label, name, options, params) {
  const control = select(name, options, params[name], remember(name));
  return [field(label, control), control.value];
}

/** `fetchFile` saves the file of this `name`, and gives warnings. `more` is a further row of fields. */
function offer(title, text, fields, name, fetchFile, more) {
  const [state, remarks] = [element("div", { className: "outcome" }), element("div", { className: "outcome", role: "status" })];
  async function save() {
    state.replaceChildren(busy("Making the file…"));
    remarks.replaceChildren();
    try {
      remarks.append(warnings(await fetchFile(name)));
    } finally {
      state.replaceChildren();
    }
    state.replaceChildren(element("small", { role: "status" }, `${name} is in your downloads.`));
  }
  const about = element("div", { className: "form" }, more, muted(text), remarks);
  const made = card(title, form([element("div", { className: "controls" }, fields), about], "Download", save, state));
  return Object.assign(made, { ariaLabel: title });
}

/** The fields that cut a table to some of the concepts. */
function cuts() {
  let picked = null;
  const branch = conceptPicker({
    label: "Only the branch below",
    keep: true,
    onPick: (concept) => (picked = concept),
  });
  const lacking = input("lacking", { placeholder: "A language tag, such as fr" });
  function query() {
    const text = branch.querySelector("input").value.trim();
    return { branch: text === picked?.label ? picked.uri : text, lacking: lacking.value.trim() };
  }
  const fields = [field("Only the branch below", branch), field("Only what has no label in", lacking)];
  return { fields: element("div", { className: "controls" }, fields), query };
}

function thesaurusOffer(params, sides, cut) {
  const [formats, format] = choice(
    "Format",
    "format",
    Object.entries(THESAURUS_FORMATS).map(([key, [name]]) => [key, name]),
    params,
  );
  const [revisions, revision] = choice(
    "Version",
    "revision",
    sides.map(([name, text]) => [name.split("@")[1] ?? "", text]),
    params,
  );
  const [languages, language] = choice(
    "Labels in",
    "labels",
    context.thesaurusInfo.languages.map((tag) => [tag, languageName(tag)]),
    { labels: params.labels ?? context.language },
  );
  const [, text, monolingual] = THESAURUS_FORMATS[format];
  const query = { format, revision, language: monolingual ? language : null };
  const name = [context.thesaurus, revision, query.language].filter(Boolean).join("-");
  const table = ["xlsx", "csv"].includes(format) ? cut : null;
  return offer(
    "The thesaurus",
    text,
    [formats, sides.length > 1 && revisions, monolingual && languages],
    `${name}.${format}`,
    (name) => download(ofThesaurus("/export"), name, { query: { ...query, ...table?.query() } }),
    table?.fields,
  );
}

/** The fields that choose a set and a slice for one card, with their values. The address has them under `key`. */
function selection(key, params, sets) {
  const set = chosenSet(sets, params[key], key);
  const where = conditionsOf(params[`${key}_where`]);
  const fields = [
    setField("Annotations", key, sets, set.own, remember(key)),
    sliceButton(`${key}_where`, "Documents", set.name, where),
  ];
  return { set, where, fields };
}

function reportOffer(params, sets) {
  const found = sets.filter(({ own }) => own !== "manual");
  if (!found.length)
    return card(
      "The report",
      muted("A report says how well the thesaurus fits some documents. It needs a corpus that has been indexed."),
    );
  const { set, where, fields } = selection("report", params, found);
  const query = { set: set.name, where, labels: context.language };
  return offer(
    "The report",
    "One page to read or pass on, with the map, the figures and the findings. It opens in any browser, also offline.",
    fields,
    `${context.thesaurus}-${context.corpus}-report.html`,
    (name) => download(ofThesaurus("/fit/export"), name, { query }),
  );
}

function annotationsOffer(params, sets) {
  if (!sets.length)
    return card(
      "Annotations",
      muted("The concepts of each document. They need a corpus that has been indexed, or has manual subjects."),
    );
  const { set, where, fields } = selection("annotations", params, sets);
  const [formats, format] = choice("Format", "table", [...TABLES, ...TRIPLES], params);
  const query = { format, where, labels: context.language, thesaurus: context.thesaurus };
  return offer(
    "Annotations",
    "The concepts of each document.",
    [...fields, formats],
    `${context.corpus}-${set.own}.${format}`,
    (name) => download(ofCorpus(path`/sets/${set.own}/export`), name, { query }),
  );
}

function documentsOffer(params) {
  if (!context.corpus) return "";
  const [formats, format] = choice("Format", "documents", DOCUMENTS, params);
  return offer(
    "The documents",
    "Each document with its text and all its manual subjects, also those that the thesaurus does not have.",
    [formats],
    `${context.corpus}.${format}`,
    (name) => download(ofCorpus("/export"), name, { query: { format } }),
  );
}

/** It has the map's own choices, so the file is what the map shows. */
function analysisOffer(params, kinds, sets) {
  const chosen = choiceOf(params, kinds, sets);
  const [formats, format] = choice("Format", "as", VIEWS, params);
  return offer(
    "An analysis",
    chosen.kind.description,
    [...controlsOf(chosen, kinds, sets, "Analysis"), formats],
    analysisFile(chosen.kind.name, format),
    () => downloadAnalysis(chosen, format),
  );
}

export default async function show(page, { params, signal }) {
  const [sides, sets, kinds] = await Promise.all([
    versions(signal),
    ownSets(signal),
    getAll("/analyses", {}, signal),
    styles("results"),
    styles("start"),
  ]);
  const marc = context.mayEdit && sets.length > 0 && marcCard(sets);
  const offers = element("div", { className: "offers" });
  page.append(
    heading("Export", "Take your work with you, to publish it, share it or use it in another system."),
    upkeep(sets[0]),
    element("div", { className: "form" }, offers, marc, context.mayPropose && sheetCard()),
  );
  const cut = cuts();
  function update(asked) {
    const focused = document.activeElement.name;
    offers.replaceChildren(
      thesaurusOffer(asked, sides, cut),
      reportOffer(asked, sets),
      annotationsOffer(asked, sets),
      analysisOffer(asked, kinds, sets),
      documentsOffer(asked),
    );
    if (focused) offers.querySelector(`[name="${CSS.escape(focused)}"]`)?.focus();
  }
  update(params);
  return update;
}
