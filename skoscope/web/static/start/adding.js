// From a thesaurus's file and a corpus's to their fit.
import { Problem } from "../frame/api.js";
import { context } from "../frame/context.js";
import { checkbox, field, form, input, select } from "../frame/forms.js";
import { progress, runJob, uploadAll } from "../frame/jobs.js";
import { button, counted, dialog, element, notice, toast } from "../frame/parts.js";
import { go, place, refresh } from "../frame/router.js";
import { plainWords } from "../frame/wording.js";
import { CORPUS_FILES, dropZone, THESAURUS_FILES } from "./drop.js";

/** Runs `work(bar)` with its bar in the box. It goes on if the user looks at another view. */
export async function watched(box, title, work) {
  const bar = progress(title);
  box.replaceChildren(bar);
  try {
    return await work(bar);
  } catch (error) {
    if (!box.isConnected && error.name !== "AbortError") toast(error.message, { kind: "error" });
    throw error;
  } finally {
    bar.remove();
  }
}

export function announce(text, warnings = []) {
  if (!warnings.length) return toast(text);
  const list = element(
    "ul",
    { className: "warnings" },
    warnings.map((warning) => element("li", {}, plainWords(warning))),
  );
  const read = () => {
    const box = dialog(
      "Worth knowing",
      list,
      button("Close", () => box.close()),
    );
  };
  toast(
    `${text} There ${warnings.length === 1 ? "is" : "are"} ${counted(warnings.length, "warning")}.`,
    { action: ["Read", read] },
  );
}

/** Labels are then shown, and new ones written, in the documents' language. */
async function arrive({ thesaurus, corpus, language = null, annotation_set: set }, warnings) {
  const waited = place().view === "start";
  await refresh();
  if (waited) go("map", { thesaurus, corpus, language });
  announce(
    corpus
      ? `The fit of ${thesaurus} and ${corpus} is measured. The concepts found are in ${set}.`
      : `${thesaurus} is loaded.`,
    [...new Set(warnings)],
  );
}

/** The columns that a refusal lists, if it was for want of a text column. */
function columnsIn({ detail = "" }) {
  const listed = detail.match(/Its columns are (.*)\. Name one with `text_columns`/s)?.[1] ?? "";
  return [...listed.matchAll(/"(.*?)"(?=, | and |$)/gs)].map((found) => found[1]);
}

function columnQuestion(columns) {
  const boxes = columns.map((name) =>
    Object.assign(checkbox("column", name, false), { column: name }),
  );
  const legend = element(
    "legend",
    {},
    "Which columns hold the documents’ text? Tick them, and go on.",
  );
  return notice(element("fieldset", {}, legend, element("div", { className: "controls" }, boxes)));
}

function options() {
  const fields = [
    field("Name of the thesaurus", input("thesaurus", { placeholder: "From the file" })),
    field("Name of the corpus", input("name", { placeholder: "From the file" })),
    field(
      "Language of the documents",
      input("language", { placeholder: "Detected, or such as en" }),
    ),
    field("Column of manual subjects", input("subjects_column", { placeholder: "Detected" })),
    field("Column of identifiers", input("id_column", { placeholder: "Detected" })),
    checkbox("no_subjects", "Leave the subjects out", false),
  ];
  return element(
    "details",
    {},
    element("summary", {}, "More options"),
    element("div", { className: "options" }, fields),
  );
}

export function addingForm() {
  const [status, question] = [
    element("div", { className: "outcome" }),
    element("div", { className: "outcome", role: "alert" }),
  ];
  /** The steps that are done, which a second try does not repeat. */
  let loaded, added;
  const thesaurus = dropZone("thesaurus-file", "Thesaurus", THESAURUS_FILES, () => {
    loaded = added = undefined;
    if (held) held.hidden = true;
  });
  const corpus = dropZone("corpus-file", "Documents", CORPUS_FILES, () => {
    added = undefined;
    question.replaceChildren();
  });
  const names = context.thesauri.map(({ name }) => name);
  const held =
    names.length &&
    field("Or take a thesaurus that is here", select("held", names, context.thesaurus));

  async function work(bar, values) {
    if (thesaurus.files.length)
      loaded ??= await runJob(
        "/jobs/load",
        {
          name: values.thesaurus.trim() || null,
          next_free_name: !values.thesaurus.trim(),
          uploads: await uploadAll(thesaurus.files, bar),
        },
        bar,
      );
    const name = loaded?.name ?? values.held;
    if (!corpus.files.length) return arrive({ thesaurus: name, corpus: null }, loaded.warnings);
    const text_columns = [...question.querySelectorAll("label:has(:checked)")].map(
      ({ column }) => column,
    );
    const given = ["name", "language", "subjects_column", "id_column"].map((key) => [
      key,
      values[key].trim() || null,
    ]);
    const order = {
      ...Object.fromEntries(given),
      thesaurus: name,
      text_columns,
      subjects: !values.no_subjects,
      next_free_name: !values.name.trim(),
    };
    bar.retitle("Reading the documents");
    added ??= await runJob(
      "/jobs/corpus",
      { ...order, uploads: await uploadAll(corpus.files, bar) },
      bar,
    );
    bar.retitle("Measuring the fit");
    const fit = await runJob(
      "/jobs/fit",
      { thesaurus: name, corpus: added.name, language: order.language, limit: 1 },
      bar,
    );
    return arrive(
      fit,
      [loaded, added, fit].flatMap((step) => step?.warnings ?? []),
    );
  }

  async function submit(values) {
    if (!thesaurus.files.length && !(held && corpus.files.length)) {
      throw new Problem(
        422,
        held
          ? "Choose a thesaurus or documents to add."
          : "Choose a thesaurus first. The documents may follow later.",
      );
    }
    try {
      await watched(status, "Loading the thesaurus", (bar) => work(bar, values));
    } catch (error) {
      if (!columnsIn(error).length) throw error;
      question.replaceChildren(columnQuestion(columnsIn(error)));
      question.querySelector("input").focus();
    }
  }

  const example = async () => {
    const fit = await watched(status, "Preparing the example", (bar) =>
      runJob("/jobs/demo", {}, bar),
    );
    await arrive(fit, fit.warnings);
  };
  const zones = element(
    "div",
    { className: "drops" },
    element("div", { className: "stack" }, thesaurus, held),
    corpus,
  );
  return form(
    [zones, options(), question, status],
    "Measure the fit",
    submit,
    !names.includes("example") && button("Try the example", example),
  );
}
