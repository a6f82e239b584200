// From a thesaurus's file and a corpus's to their fit.
import { get, path, post, Problem } from "../frame/api.js";
import { context } from "../frame/context.js";
import { checkbox, field, form, input, select } from "../frame/forms.js";
import { awaitJob, progress, runJob } from "../frame/jobs.js";
import { button, counted, dialog, element, failure, toast } from "../frame/parts.js";
import { go, place, refresh } from "../frame/router.js";
import { CORPUS_FILES, dropZone, THESAURUS_FILES } from "./drop.js";
import { Intake, previewer } from "./intake.js";
import { CORPUS, sentences, THESAURUS } from "./reading.js";

const DRAFT = "skoscope-adding";
const TYPING_PAUSE = 500;

const isText = ([, value]) => typeof value === "string";

/** The bar of the job that stores the files, while this page waits for it. */
let storing = null;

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

/** `summary` says how files were read. */
export function announce(text, warnings = [], summary = []) {
  const read = () => {
    const box = dialog(
      "Worth knowing",
      sentences(summary, "sentences"),
      sentences(warnings, "warnings"),
      button("Close", () => box.close()),
    );
  };
  if (!warnings.length) return toast(text, summary.length ? { action: ["Details", read] } : {});
  toast(
    `${text} There ${warnings.length === 1 ? "is" : "are"} ${counted(warnings.length, "warning")}.`,
    { action: ["Read", read] },
  );
}

/** After a load or a fit. Labels are then shown, and new ones written, in the documents' language. */
async function arrive(result) {
  const { thesaurus = result.name, corpus = null, language = context.language, annotation_set: set } = result;
  const waited = place().view === "start";
  await refresh();
  if (waited) go("map", { thesaurus, corpus, language });
  announce(
    corpus
      ? `The fit of ${thesaurus} and ${corpus} is measured. The concepts found are in ${set}.`
      : `${thesaurus} is loaded.`,
    [...new Set(result.warnings)],
    result.reading_summary ?? result.summary,
  );
}

function options(values) {
  const text = (name, placeholder) => input(name, { placeholder, value: values[name] ?? "" });
  const fields = [
    field("Name of the thesaurus", text("thesaurus", "From the file")),
    field("Name of the corpus", text("name", "From the file")),
    field("Language of the documents", text("language", "Automatic, or type en")),
    checkbox("no_subjects", "Leave the subjects out", Boolean(values.no_subjects)),
  ];
  return element(
    "details",
    {},
    element("summary", {}, "More options"),
    element("div", { className: "options" }, fields),
  );
}

/** One job stores both sides, and the draft outlasts a reload, so that no file is dropped. */
export function addingForm() {
  const draft = JSON.parse(sessionStorage.getItem(DRAFT)) ?? { values: {} };
  const status = element("div", { className: "outcome" }, storing);
  const thesaurus = new Intake(
    THESAURUS,
    "How the thesaurus is read",
    dropZone("thesaurus-file", "Thesaurus", THESAURUS_FILES),
    () => changed(thesaurus),
  );
  const corpus = new Intake(
    CORPUS,
    "How the documents are read",
    dropZone("corpus-file", "Documents", CORPUS_FILES),
    () => changed(corpus),
  );
  const names = context.thesauri.map(({ name }) => name);
  const usual = names.includes(draft.values.held) ? draft.values.held : context.thesaurus;
  const held =
    names.length && field("Or take a thesaurus that is here", select("held", names, usual));

  const values = () => Object.fromEntries([...new FormData(made)].filter(isText));
  const given = (key) => values()[key]?.trim() || null;
  const naming = (key) => ({ name: given(key), next_free_name: !given(key) });
  const chosenThesaurus = () =>
    thesaurus.chosen ? { ...thesaurus.order, name: given("thesaurus") } : values().held;
  const reading = () => ({ subjects: !values().no_subjects, language: given("language") });

  function save(job) {
    const kept = { values: values(), thesaurus: thesaurus.saved, corpus: corpus.saved, job };
    sessionStorage.setItem(DRAFT, JSON.stringify(kept));
  }

  const preview = previewer(
    () => made,
    async (signal) => {
      save();
      if (held) held.hidden = thesaurus.chosen;
      if (thesaurus.chosen && !thesaurus.readable)
        await thesaurus.preview(naming("thesaurus"), signal);
      const against = (thesaurus.readable || !thesaurus.chosen) && chosenThesaurus();
      if (corpus.chosen && !corpus.readable && !signal.aborted)
        await corpus.preview(
          against && { thesaurus: against, ...naming("name"), ...reading() },
          signal,
        );
      if (!signal.aborted) save();
    },
  );

  /** The documents' subjects depend on the thesaurus, so they are always read again. */
  function changed(side, delay) {
    side.readable = corpus.readable = false;
    return preview(delay);
  }

  function startJob() {
    if (!corpus.chosen) return post("/jobs/load", { ...thesaurus.order, ...naming("thesaurus") });
    const { uploads, ...columns } = corpus.order;
    const sides = { thesaurus: chosenThesaurus(), corpus: { uploads, name: given("name") } };
    return post("/jobs/fit", { ...sides, ...columns, ...reading(), limit: 1 });
  }

  async function store(started) {
    let result;
    try {
      result = await watched(status, "Storing and measuring", async (bar) => {
        storing = bar;
        const job = await started;
        save(job.id);
        return awaitJob(job, bar);
      });
    } catch (error) {
      // A page that is being unloaded loses its requests, while the job goes on.
      if (error.status || error.name === "AbortError") save();
      throw error;
    } finally {
      storing = null;
    }
    sessionStorage.removeItem(DRAFT);
    await arrive(result);
  }

  async function submit() {
    if (storing) return;
    if (!thesaurus.chosen && !(held && corpus.chosen)) {
      throw new Problem(
        422,
        held
          ? "Choose a thesaurus or documents to add."
          : "Choose a thesaurus first. The documents may follow later.",
      );
    }
    const unread = [thesaurus, corpus].find((side) => side.chosen && !side.readable);
    if (!unread) return store(startJob());
    await preview();
    unread.panel.scrollIntoView({ block: "nearest" });
  }

  async function resume() {
    thesaurus.restore(draft.thesaurus);
    corpus.restore(draft.corpus);
    if (!draft.job) return preview();
    try {
      await store(get(path`/jobs/${draft.job}`));
    } catch (error) {
      if (error.name !== "AbortError") status.append(failure(error));
      await preview();
    }
  }

  const example = async () =>
    arrive(await watched(status, "Preparing the example", (bar) => runJob("/jobs/demo", {}, bar)));
  const zones = element(
    "div",
    { className: "drops" },
    element("div", { className: "stack" }, thesaurus.zone, held),
    corpus.zone,
  );
  const made = form(
    [zones, thesaurus.panel, corpus.panel, options(draft.values), status],
    "Measure the fit",
    submit,
    !names.includes("example") && button("Try the example", example),
  );
  const sides = { thesaurus, held: corpus, name: corpus, no_subjects: corpus };
  made.oninput = ({ target }) => sides[target.name] && changed(sides[target.name], TYPING_PAUSE);
  if (!storing && (draft.thesaurus || draft.corpus)) resume();
  return made;
}
