// Files to take away: the thesaurus, annotations, analyses and the report. Tables come back here.
import { versions } from "../compare/sides.js";
import { download, getAll, path } from "../frame/api.js";
import { conceptPicker } from "../frame/concepts.js";
import { context, ofCorpus, ofThesaurus } from "../frame/context.js";
import { field, form, input, select } from "../frame/forms.js";
import { busy, card, element, heading, languageName, styles } from "../frame/parts.js";
import { change } from "../frame/router.js";
import { upkeep } from "../frame/sets.js";
import { marcCard } from "../results/marc.js";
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
const VIEWS = [
  ["csv", "CSV table"],
  ["png", "Picture (PNG)"],
  ["svg", "Drawing (SVG)"],
  ["html", "Interactive page"],
  ["parquet", "Parquet"],
];

const muted = (text) => element("p", { className: "muted" }, text);
const remember = (name) => (value) => change({ [name]: value }, { replace: true });

/** A field for a choice in the address, and the value that it shows. */
function choice(label, name, options, params) {
  const control = select(name, options, params[name], remember(name));
  return [field(label, control), control.value];
}

/** `typed` has a row of further `fields`, and a function that gives their part of the `query`. */
function offer(title, text, fields, route, name, query, typed) {
  const state = element("div", { className: "outcome" });
  async function save() {
    state.replaceChildren(busy("Making the file…"));
    try {
      await download(route, name, { query: { ...query, ...typed?.query() } });
    } finally {
      state.replaceChildren();
    }
    state.replaceChildren(element("small", { role: "status" }, `${name} is in your downloads.`));
  }
  const made = card(
    title,
    form(
      [element("div", { className: "controls" }, fields), typed ? element("div", { className: "form" }, typed.fields, muted(text)) : muted(text)],
      "Download",
      save,
      state,
    ),
  );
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
    params,
  );
  const [, text, monolingual] = THESAURUS_FORMATS[format];
  const query = { format, revision, language: monolingual ? language : null };
  const name = [context.thesaurus, revision, query.language].filter(Boolean).join("-");
  return offer(
    "The thesaurus",
    text,
    [formats, sides.length > 1 && revisions, monolingual && languages],
    ofThesaurus("/export"),
    `${name}.${format}`,
    query,
    ["xlsx", "csv"].includes(format) ? cut : null,
  );
}

function reportOffer(sets) {
  const set = sets.find(({ own }) => own !== "manual");
  const text =
    "One page to read or pass on, with the map, the figures and the findings. It opens in any browser, also offline.";
  if (!set)
    return card(
      "The report",
      muted("A report says how well the thesaurus fits some documents. It needs a corpus that has been indexed."),
    );
  return offer(
    "The report",
    text,
    [],
    ofThesaurus("/fit/export"),
    `${context.thesaurus}-${context.corpus}-report.html`,
    { set: set.name },
  );
}

function annotationsOffer(params, sets) {
  const set = chosenSet(sets, params.set);
  if (!set)
    return card(
      "Annotations",
      muted("The concepts of each document. They need a corpus that has been indexed, or has manual subjects."),
    );
  const [formats, format] = choice("Format", "table", [...TABLES, ...TRIPLES], params);
  const fields = [setField("Concepts", "set", sets, set.own, remember("set")), formats];
  const route = ofCorpus(path`/sets/${set.own}/export`);
  return offer(
    "Annotations",
    "The concepts of each document of the corpus.",
    fields,
    route,
    `${context.corpus}-${set.own}.${format}`,
    { format, thesaurus: context.thesaurus },
  );
}

function analysisOffer(params, kinds, sets) {
  const set = chosenSet(sets, params.of);
  const possible = kinds.filter((kind) => set || !kind.needs_set);
  const [analyses, name] = choice(
    "Analysis",
    "analysis",
    possible.map((kind) => [kind.name, kind.title]),
    params,
  );
  const [formats, format] = choice("Format", "as", VIEWS, params);
  const { description, needs_set: used } = possible.find((kind) => kind.name === name);
  const fields = [analyses, used && setField("Concepts", "of", sets, set.own, remember("of")), formats];
  const query = { format, set: used ? set.name : null, language: context.language };
  return offer(
    "An analysis",
    description,
    fields,
    ofThesaurus(`/analyses/${name}/export`),
    `${context.thesaurus}-${name}.${format}`,
    query,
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
      reportOffer(sets),
      annotationsOffer(asked, sets),
      analysisOffer(asked, kinds, sets),
    );
    if (focused) offers.querySelector(`[name="${CSS.escape(focused)}"]`)?.focus();
  }
  update(params);
  return update;
}
