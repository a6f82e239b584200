// Bringing an exported table back: its differences first, and then saving or proposing them.
import { post } from "../frame/api.js";
import { conceptLink } from "../frame/concepts.js";
import { context, ofThesaurus } from "../frame/context.js";
import { editsForm } from "../frame/edits.js";
import { checkbox, field, form, input } from "../frame/forms.js";
import { busy, button, card, counted, element, link, notice } from "../frame/parts.js";
import { href } from "../frame/router.js";
import { table } from "../frame/tables.js";
import { plainWords } from "../frame/wording.js";

const SHOWN = 500;

const more = (items, what) =>
  items.length > SHOWN && element("p", { className: "muted" }, `And ${counted(items.length - SHOWN, what)}.`);
const said = (...children) => Object.assign(notice(...children), { role: "status" });

/** A refusal has a line for each row that is wrong. */
function refusal(error) {
  const [first, ...lines] = error.detail.split("\n");
  const rows = lines.map((line) => line.match(/^Row (\d+): (.*)/s) ?? [line, "", line]);
  const columns = [
    ["Row", ([, number]) => number, "number"],
    ["What to correct", ([, , text]) => plainWords(text)],
  ];
  return [
    element("div", { className: "notice error", role: "alert" }, plainWords(first)),
    rows.length > 0 && table(columns, rows.slice(0, SHOWN)),
    more(rows, "more error"),
  ];
}

function differences({ changes }) {
  const values = (tag, texts) => texts.map((text) => element(tag, {}, text));
  const columns = [
    ["Row", ({ row }) => String(row), "number"],
    ["Concept", (change) => (change.uri ? conceptLink(change) : `${change.label} (new)`)],
    ["Column", ({ column }) => column],
    ["Removed", ({ removed }) => values("del", removed)],
    ["Added", ({ added }) => values("ins", added)],
  ];
  return [
    element("div", { className: "changes" }, table(columns, changes.slice(0, SHOWN))),
    more(changes, "more cell"),
  ];
}

function proposed({ ids, waiting, dismissed }) {
  return said(
    `${counted(ids.length, "proposal")} made. `,
    waiting > 0 && `Open already: ${waiting}. `,
    dismissed > 0 && `Rejected before: ${dismissed}. `,
    link("Review", href("review")),
  );
}

export function sheetCard() {
  const outcome = element("div", { className: "form" });
  const show = (...parts) => outcome.replaceChildren(...parts.flat().filter(Boolean));
  const route = ofThesaurus();
  const info = context.thesaurusInfo;

  /** Null after a refusal, which is then on the page. */
  async function sent(file, query, doing) {
    show(busy(doing));
    try {
      return await post(`${route}/sheets`, file, { query: { name: file.name, ...query } });
    } catch (error) {
      show(error.name === "Problem" && refusal(error));
      if (error.name !== "Problem") throw error;
      return null;
    }
  }

  function saved({ revision, changed_rows: count }) {
    info.revision = revision;
    async function undo() {
      info.revision = (await post(`${route}/undo`, { revision })).revision;
      show(said("Undone."));
    }
    return said(`Saved ${counted(count, "row")} as revision ${revision}. `, button("Undo", undo));
  }

  async function compare({ file: chosen, ...options }) {
    // A copy, so that what is saved is what was shown.
    const content = await chosen.arrayBuffer().catch(() => null);
    if (!content) return show(said("The file has changed since you chose it. Choose it again."));
    const file = new File([content], chosen.name);
    const tried = await sent(file, { ...options, dry_run: true }, "Comparing…");
    if (!tried) return;
    const warnings = tried.warnings.map((text) => notice(plainWords(text)));
    const summary =
      `${counted(tried.rows, "row")} compared with revision ${tried.based_on}: ` +
      `${tried.changed_rows - tried.new_rows} changed, ${tried.new_rows} new.`;
    // A sheet that names no revision must not take back what is changed while this is on screen.
    if (tried.based_on === tried.revision) options.based_on = tried.revision;
    async function apply({ reason, propose }) {
      const done = await sent(file, { ...options, reason, propose }, "Saving…");
      if (!done) return;
      if (done.queued) show(proposed(done.queued));
      else show(done.saved ? saved(done) : said("The thesaurus already says so."));
    }
    show(
      said(summary),
      warnings,
      tried.changes.length > 0 && [
        ...differences(tried),
        editsForm([field("Reason", input("reason", { placeholder: tried.reason }))], apply),
      ],
    );
  }

  const file = input("file", {
    type: "file",
    accept: ".xlsx,.csv,.tsv,.txt",
    required: true,
    onclick: () => (file.value = ""), // or choosing the corrected file would be no change
    onchange: () => (file.files.length ? asking.requestSubmit() : show()),
  });
  const options = element(
    "details",
    {},
    element("summary", {}, "More options"),
    field(
      "Exported from revision",
      input("based_on", { type: "number", min: 1 }),
      "Only needed if the last column was removed.",
    ),
    field("Sheet", input("sheet"), "Only needed if the workbook has several tables."),
    checkbox("allow_duplicate", "Preferred labels may repeat, as in a classification"),
  );
  const lead =
    "Choose a table that was exported here and then worked on. You see the differences before anything is saved. " +
    "Rows and columns that were removed change nothing, and a row without a URI is a new concept.";
  const asking = form(
    [element("p", { className: "muted" }, lead), field("Table", file), options],
    "Show the differences",
    compare,
  );
  const title = "Bring a table back";
  return Object.assign(card(title, element("div", { className: "form" }, asking, outcome)), { ariaLabel: title });
}
