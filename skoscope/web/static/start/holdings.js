// What the workspace holds, and what can be done with it.
import { getAll, path, Problem } from "../frame/api.js";
import { context } from "../frame/context.js";
import { checkbox, field, form, input, select } from "../frame/forms.js";
import { runJob, uploadAll } from "../frame/jobs.js";
import {
  button,
  card,
  counted,
  dialog,
  element,
  formatNumber,
  languageName,
  link,
  row,
} from "../frame/parts.js";
import { href, refresh } from "../frame/router.js";
import { table } from "../frame/tables.js";
import { announce, watched } from "./adding.js";
import { Conflicts } from "./conflicts.js";
import { CORPUS_FILES, requiredDrop, RESULT_FILES, THESAURUS_FILES } from "./drop.js";
import { Intake, previewer } from "./intake.js";
import { CORPUS, THESAURUS } from "./reading.js";
import { removal, thesaurusRemoval } from "./removing.js";
import { renameThesaurus } from "./renaming.js";

const MOST_LANGUAGES = 4;

const action = (text, onClick) => context.mayEdit && button(text, onClick, "quiet small");
const thesaurusField = () =>
  field(
    "Thesaurus",
    select(
      "thesaurus",
      context.thesauri.map(({ name }) => name),
      context.thesaurus,
    ),
  );

/** A dialog for a job. `work(values, bar)` gives its result, and `said(result)` tells of it. */
function jobDialog(title, about, fields, verb, work, said) {
  const status = element("div", { className: "outcome" });
  const submit = async (values) => {
    const result = await watched(status, "In progress", (bar) => work(values, bar));
    box.close();
    await refresh();
    announce(said(result), result.warnings, result.summary);
  };
  const box = dialog(
    title,
    element("p", { className: "muted" }, about),
    form(
      [fields, status],
      verb,
      submit,
      button("Close", () => box.close()),
    ),
  );
  return box;
}

function addRelease({ name }) {
  const zone = requiredDrop("release", "The new release", THESAURUS_FILES);
  const release = new Intake(THESAURUS, "How the release is read", zone, () => {
    conflicts.show([]);
    preview();
  });
  const conflicts = new Conflicts(
    () => prefer.value,
    () => preview(),
  );
  const prefer = select(
    "prefer",
    [
      ["", "Let me choose for each"],
      ["local", "Keep my edit"],
      ["release", "Take the release’s"],
    ],
    "",
    () => preview(),
  );
  const replace = checkbox("replace", "Replace everything, whatever the file holds", false, () =>
    preview(),
  );
  const options = () => ({
    name,
    choose: conflicts.choose,
    prefer: prefer.value || null,
    replace: replace.control.checked,
  });
  const preview = previewer(
    () => box,
    (signal) =>
      release.chosen && release.preview(options(), signal, (found) => conflicts.show(found)),
  );
  const box = jobDialog(
    `Load a new release of ${name}`,
    "Your own edits are carried over, and the history keeps the present state. A table changes only what its columns hold.",
    [
      zone,
      field("Where an edit and the release disagree", prefer),
      replace,
      conflicts.panel,
      release.panel,
    ],
    "Load",
    async (_, bar) => {
      if (conflicts.open.length) throw new Problem(409, "Choose a side for each conflict first.");
      try {
        if (release.readable)
          return await runJob("/jobs/load", { ...release.order, ...options() }, bar);
      } catch (error) {
        if (!error.conflicts) throw error;
      }
      await preview();
      throw new DOMException("The preview says what is wrong.", "AbortError");
    },
    ({ added, removed, changes }) =>
      added + removed
        ? `The release is loaded${conceptChanges(changes)}.`
        : `The file changes nothing in ${name}.`,
  );
}

function conceptChanges(changes) {
  const parts = Object.entries(changes)
    .filter(([, count]) => count)
    .map(([kind, count], at) => [at ? formatNumber(count) : counted(count, "concept"), kind]);
  return parts.length
    ? `: ${parts.map((part) => part.join(" ").replace("_", " ")).join(", ")}`
    : "";
}

const annotated = ({ documents, annotations }) =>
  `${counted(documents, "document")} got ${counted(annotations, "annotation")}.`;

function index({ name: corpus }, models) {
  const methods = [
    ["", "Match the thesaurus’s labels"],
    ...models.map(({ name }) => [name, `Use the model ${name}`]),
  ];
  jobDialog(
    `Index ${corpus}`,
    "Finds concepts in each document. Only an earlier result of the same thesaurus and method is replaced.",
    [
      thesaurusField(),
      field("Method", select("model", methods, "")),
      field("Name of the result", input("name", { placeholder: "Chosen for you" })),
    ],
    "Index",
    ({ thesaurus, model, name }, bar) =>
      runJob(
        "/jobs/index",
        { corpus, thesaurus, model: model || null, name: name || null, next_free_name: true },
        bar,
      ),
    (result) => `${annotated(result)} The set is called ${result.name}.`,
  );
}

function addDocuments({ name: corpus }) {
  const zone = requiredDrop("documents", "The new documents", CORPUS_FILES);
  const kind = { ...CORPUS, route: "/jobs/append" };
  const documents = new Intake(kind, "How the documents are read", zone, () => preview());
  const [replace, bare] = [
    checkbox("replace", "Replace documents that have the same identifier", false, () => preview()),
    checkbox("no_subjects", "Leave the subjects out", false, () => preview()),
  ];
  const options = () => ({
    corpus,
    thesaurus: thesaurus ? thesaurus.control.value || null : null,
    replace: replace.control.checked,
    subjects: !bare.control.checked,
  });
  const names = [["", "That of the corpus"], ...context.thesauri.map(({ name }) => name)];
  const thesaurus =
    context.thesauri.length > 1 &&
    field("Thesaurus of the subjects", select("thesaurus", names, "", () => preview()));
  const preview = previewer(
    () => box,
    (signal) => documents.chosen && documents.preview(options(), signal),
  );
  const box = jobDialog(
    `Add documents to ${corpus}`,
    "Documents that the corpus has already are not added again. Afterwards, only the new and changed ones need indexing.",
    [zone, thesaurus, replace, bare, documents.panel],
    "Add",
    async (_, bar) => {
      if (documents.readable)
        return runJob(kind.route, { ...documents.order, ...options() }, bar);
      await preview();
      throw new DOMException("The preview says what is wrong.", "AbortError");
    },
    ({ documents, added, replaced }) =>
      `${corpus} has ${counted(documents, "document")}: ${formatNumber(added)} added, ${formatNumber(replaced)} replaced.`,
  );
}

function importSet({ name: corpus }) {
  const zone = requiredDrop("results", "The results", RESULT_FILES);
  jobDialog(
    `Import annotations for ${corpus}`,
    "A tool’s or a person’s subjects for these documents, matched by their identifiers. Evaluation then compares them with the manual subjects.",
    [
      zone,
      thesaurusField(),
      field("Name of the result", input("name", { value: "imported", required: true })),
    ],
    "Import",
    async ({ thesaurus, name }, bar) => {
      const uploads = await uploadAll(zone.files, bar);
      return runJob("/jobs/annotations", { thesaurus, name: `${corpus}/${name}`, uploads }, bar);
    },
    annotated,
  );
}

/** Named last, a correction takes the place of the document's manual subjects. */
const teaching = ({ sets }) => ["manual", "corrected"].filter((name) => sets.includes(name));

function train(item) {
  const corpus = item.name;
  const sets = item.sets.includes("corrected") ? teaching(item).map((name) => `${corpus}/${name}`) : corpus;
  jobDialog(
    `Train a model on ${corpus}`,
    "A model learns from the manual subjects and the corrections, and can then index other documents.",
    [
      thesaurusField(),
      field("Name of the model", input("name", { value: `${corpus}-model`, required: true })),
    ],
    "Train",
    (values, bar) => runJob("/jobs/train", { ...values, corpus: sets }, bar),
    ({ name }) => `The model ${name} is ready.`,
  );
}

function languagesOf({ languages }) {
  const more = languages.length - MOST_LANGUAGES;
  if (more <= 1) return languages.map(languageName).join(", ");
  return `${languages.slice(0, MOST_LANGUAGES).map(languageName).join(", ")} and ${more} more`;
}

/** The thesaurus to show a corpus or one of its sets with: the chosen one, if that goes with it. */
function thesaurusFor(corpus, set) {
  const own = set?.thesauri.length ? set.thesauri : corpus.thesauri;
  return own.includes(context.thesaurus) ? context.thesaurus : (own[0] ?? context.thesaurus);
}

/** `origins` says of each `corpus/set` how it was made. */
function setsOf(item, origins) {
  const { name: corpus, sets } = item;
  const chip = (name) => {
    const remove =
      name !== "manual" &&
      removal(
        `${corpus}/${name}`,
        path`/corpora/${corpus}/sets/${name}`,
        "The documents stay.",
        "×",
      );
    return element(
      "span",
      { className: "chip" },
      link(name, href("map", { thesaurus: thesaurusFor(item, origins.get(`${corpus}/${name}`)), corpus, set: `${corpus}/${name}` })),
      name !== "manual" && element("small", {}, " ", origins.get(`${corpus}/${name}`)?.origin),
      remove,
    );
  };
  return sets.length ? row(sets.map(chip)) : element("span", { className: "muted" }, "None yet");
}

export async function holdings(signal) {
  const [models, ...sets] = await Promise.all([
    getAll("/models", {}, signal),
    ...context.corpora.map(({ name }) => getAll(path`/corpora/${name}/origins`, {}, signal)),
  ]);
  const origins = new Map(sets.flat().map((set) => [set.name, set]));
  const name = (choicesOf) => ["Name", (item) => element("b", {}, link(item.name, href("map", choicesOf(item))))];
  const actions = (of) => context.mayEdit && ["", (item) => of(item), "number"];
  const thesauri = [
    name((item) => ({ thesaurus: item.name })),
    ["Concepts", ({ concepts }) => concepts, "number"],
    ["Languages", languagesOf],
    ["Revision", ({ revision }) => revision, "number"],
    actions((item) => [
      action("Load a new release", () => addRelease(item)),
      action("Rename", () => renameThesaurus(item.name)),
      thesaurusRemoval(item.name),
    ]),
  ];
  const corpora = [
    name((item) => ({ thesaurus: thesaurusFor(item), corpus: item.name })),
    ["Documents", ({ documents }) => documents, "number"],
    ["Annotation sets", (item) => setsOf(item, origins)],
    actions((item) => [
      context.thesaurus && action("Add documents", () => addDocuments(item)),
      context.thesaurus && action("Index", () => index(item, models)),
      context.thesaurus && teaching(item).length > 0 && action("Train", () => train(item)),
      context.thesaurus && action("Import annotations", () => importSet(item)),
      removal(
        item.name,
        path`/corpora/${item.name}`,
        "Its documents and all their annotations are removed.",
      ),
    ]),
  ];
  const trained = [
    ["Name", (model) => element("b", {}, model.name)],
    ["Trained on", ({ documents, corpus }) => `${counted(documents, "document")} of ${corpus}`],
    ["Thesaurus", ({ thesaurus }) => thesaurus],
    actions((model) =>
      removal(model.name, path`/models/${model.name}`, "The annotations that it made stay."),
    ),
  ];
  const lists = [
    ["Thesauri", thesauri, context.thesauri],
    ["Corpora", corpora, context.corpora],
    ["Models", trained, models],
  ];
  return lists
    .filter(([, , items]) => items.length)
    .map(([title, columns, items]) => card(title, table(columns, items)));
}
