// Files on their way in: sent, shown as they would be read, and not yet stored.
import { path, send } from "../frame/api.js";
import { progress, runJob, uploadAll } from "../frame/jobs.js";
import { button, element, failure, row, toast } from "../frame/parts.js";
import { columnMenus, firstRecords, sentences, sheetMenu, spelledRole } from "./reading.js";

const GONE = 404;

export class Intake {
  /** What a job needs to read the files as they are shown. */
  order = null;
  names = [];
  /** Whether the last preview was read without an error. */
  readable = false;
  panel = element("section", { className: "reading", hidden: true });
  #readings = [];

  /** `kind` is THESAURUS or CORPUS. `onChange` is called when there is something new to preview. */
  constructor(kind, title, zone, onChange) {
    Object.assign(this, { kind, title, zone, onChange });
    this.panel.ariaLabel = title;
    zone.addEventListener("change", () => {
      if (!zone.files.length) return;
      this.#reset(zone.files.map(({ name }) => name));
      onChange();
    });
  }

  get chosen() {
    return this.names.length > 0;
  }

  /** With `restore`, it carries files that are sent over a reload. */
  get saved() {
    return this.order && { order: this.order, names: this.names };
  }

  restore(saved) {
    if (saved) Object.assign(this, saved).zone.show(saved.names);
  }

  /**
   * Shows what a job with these options would store. A later call takes this one's place.
   * Conflicts with edits go to `onConflicts`, if there is one.
   */
  async preview(options, leaving, onConflicts) {
    this.readable = false;
    const bar = progress("Reading the files", leaving);
    if (this.panel.hidden) this.#draw();
    this.panel.querySelector(".outcome").replaceChildren(bar);
    try {
      if (!this.order) {
        const uploads = await uploadAll(this.zone.files, bar);
        bar.signal.throwIfAborted();
        this.order = { uploads, columns: null, sheet: null };
      }
      if (!options) return this.#draw(element("p", {}, "They are read once there is a thesaurus."));
      const order = { ...options, ...this.order, dry_run: true };
      const result = await runJob(this.kind.route, order, bar);
      if (leaving.aborted) return;
      [this.readable, this.#readings] = [true, result.readings];
      onConflicts?.(result.conflicts);
      this.#draw(
        [sentences(result.summary, "sentences"), sentences(result.warnings, "warnings notice")],
        firstRecords(this.kind, result.first),
      );
    } catch (error) {
      if (leaving.aborted) return;
      if (error.status === GONE)
        toast(`Drop ${this.names.join(", ")} again. The service no longer has the upload.`);
      if (error.status === GONE || error.name === "AbortError") return this.#remove();
      if (error.conflicts && onConflicts) {
        this.#draw(element("p", {}, "This is shown once the conflicts are settled."));
        return onConflicts(error.conflicts);
      }
      if (error.reading) this.#readings = [error.reading];
      const accept = error.reading && button("Use the roles below", () => this.#choose());
      this.#draw([failure(error), accept && row(accept)]);
    }
  }

  #reset(names) {
    for (const id of this.order?.uploads ?? [])
      send("DELETE", path`/uploads/${id}`).catch(() => {});
    [this.order, this.names, this.readable, this.#readings] = [null, names, false, []];
    this.panel.replaceChildren();
    this.panel.hidden = true;
  }

  #remove() {
    this.#reset([]);
    this.zone.clear();
    this.onChange();
  }

  /** The other columns keep the roles that are shown, where all the files have them. */
  #choose(changed) {
    const { single, unused } = this.kind;
    const [{ columns }] = this.#readings;
    const everywhere = ({ name }) =>
      this.#readings.every((file) => file.columns.filter((c) => c.name === name).length === 1);
    for (const column of this.#readings.flatMap((file) => file.columns)) {
      if (column.name === changed?.name) Object.assign(column, changed);
      else if (column.role === changed?.role && single.includes(column.role)) column.role = unused;
    }
    const named = [...columns.filter(everywhere), changed].filter(Boolean);
    this.order.columns = {
      ...this.order.columns,
      ...Object.fromEntries(named.map((column) => [column.name, spelledRole(column)])),
    };
    this.onChange();
  }

  #chooseSheet(sheet) {
    Object.assign(this.order, { sheet, columns: null });
    this.onChange();
  }

  #draw(outcome, records) {
    const focused = this.panel.contains(document.activeElement) && document.activeElement.ariaLabel;
    const headings = (file) => JSON.stringify(file.columns.map(({ name }) => name));
    const tables = new Map(this.#readings.map((file) => [headings(file), file]));
    const menus = (file) => [
      tables.size > 1 && element("h4", {}, [file.file, file.sheet].filter(Boolean).join(", ")),
      sheetMenu(file, (sheet) => this.#chooseSheet(sheet)),
      columnMenus(this.kind, file, (column) => this.#choose(column)),
    ];
    const remove = button("Take out", () => this.#remove(), "quiet small");
    remove.ariaLabel = `Take out ${this.names.join(", ")}`;
    this.panel.hidden = false;
    this.panel.replaceChildren(
      element("header", {}, element("h3", {}, this.title), remove),
      element("div", { className: "outcome" }, outcome),
      element(
        "div",
        { className: "stack" },
        [...tables.values()].filter(({ columns }) => columns.length).map(menus),
        records,
      ),
    );
    [...this.panel.querySelectorAll("select, input")].find((c) => c.ariaLabel === focused)?.focus();
  }
}

/**
 * Gives a function that runs `work(signal)` in place of an earlier run. The form cannot be sent
 * meanwhile, so nothing is stored before it has been shown.
 */
export function previewer(formOf, work) {
  let running;
  return async (delay = 0) => {
    running?.abort();
    const { signal } = (running = new AbortController());
    const submit = formOf().querySelector(".primary");
    submit.disabled = true;
    await new Promise((resume) => setTimeout(resume, delay));
    if (!signal.aborted) await work(signal);
    if (!signal.aborted) submit.disabled = false;
  };
}
