// One concept in two languages, edited in place.
import { conceptLink } from "../frame/concepts.js";
import { context } from "../frame/context.js";
import { mayOffer, saveEdits } from "../frame/edits.js";
import { button, element, failure, languageName, link, notice, row } from "../frame/parts.js";
import { href } from "../frame/router.js";
import { editsOf, fieldsOf, PREFERRED, titleOf } from "./fields.js";

const CONFLICTS = [409, 412];
const DUPLICATE = /allow[-_]duplicate/;
const BADGES = { missing: "no label", "missing-notes": "notes missing", changed: "source changed" };

let queue = Promise.resolve();
/** Saves go one after the other, while the translator types on. */
const inTurn = (work) => (queue = queue.then(work, work));

const badge = (text, kind = "") => element("span", { className: `badge ${kind}` }, text);

function formerSource(changes, { kind, key }) {
  const change = key.endsWith(" 0") && changes.find((each) => each.kind === kind);
  return change && element("p", { className: "former" }, "When it was translated: ", element("del", {}, change.before.join(" · ")));
}

/** `read` gives the concept anew, with its revision. `onSaved` hears of each change, and `onDone` moves on. */
export function translationRow(item, revision, { source, target, drafts, read, onSaved, onDone }) {
  const made = element("section", { className: "translation", ariaLabel: item.label });
  const outcome = element("div", { className: "outcome" });
  const status = element("span", { role: "status" });
  const editable = mayOffer({ edit: "add-label", language: target });
  const typed = () => drafts.get(item.uri).fields;
  const keep = (fields) => {
    drafts.put(item, fields);
    made.classList.toggle("unsaved", Object.keys(fields).length > 0);
  };
  const extra = [];
  let fields;

  function control(field) {
    const draft = typed()[field.key];
    const box = element(field.kind === PREFERRED ? "input" : "textarea", {
      name: field.key,
      value: draft?.text ?? field.text,
      lang: target,
      dir: "auto",
      autocomplete: "off",
      readOnly: !editable,
      ariaLabel: `${titleOf(field.kind)} in ${languageName(target)}`,
    });
    if (field.kind !== PREFERRED) box.rows = Math.max(1, Math.min(6, box.value.split("\n").length));
    box.oninput = () => {
      const { [field.key]: earlier, ...others } = typed();
      const now = { was: earlier?.was ?? field.text, text: box.value };
      keep(box.value === field.text ? others : { ...others, [field.key]: now });
      status.replaceChildren();
    };
    const overtaken = draft && draft.was !== field.text;
    return [box, overtaken && notice(`Changed meanwhile to: ${field.text || "nothing"}`)];
  }

  function draw() {
    const focused = made.contains(document.activeElement) && document.activeElement;
    fields = fieldsOf(item, [...Object.keys(typed()), ...extra]);
    const pair = (field) => [
      element("small", {}, titleOf(field.kind)),
      element(
        "div",
        { className: `source ${field.kind}` },
        element("p", { lang: source, dir: "auto" }, field.source),
        formerSource(item.changes, field),
      ),
      element("div", {}, control(field)),
    ];
    const title = Object.assign(conceptLink(item), { tabIndex: -1 });
    const head = element(
      "header",
      {},
      element("h3", {}, title),
      item.broader.length && element("small", {}, `under ${item.broader.map(({ label }) => label).join(", ")}`),
      item.states.map((state) => badge(BADGES[state], "warning")),
      item.proposals.map((proposal) => link(`proposal ${proposal}`, href("review", { proposal }), "badge")),
      status,
      editable && actions(),
    );
    made.replaceChildren(head, element("div", { className: "pairs" }, fields.map(pair)), outcome);
    keep(typed());
    const again = focused && (made.querySelector(`[name="${focused.name}"]`) ?? made.querySelector("input"));
    if (again) again.focus({ preventScroll: true });
    if (again && focused.name) again.setSelectionRange(focused.selectionStart, focused.selectionEnd);
  }

  function actions() {
    const addNote = () => {
      extra.push("scopeNote 0");
      draw();
      made.querySelector('[name="scopeNote 0"]').focus();
    };
    const discard = () => {
      keep({});
      outcome.replaceChildren();
      draw();
    };
    return row(
      !fields.some(({ kind }) => kind === "scopeNote") && button("Add a scope note", addNote, "quiet small"),
      item.changes.length && button("Still right", () => save({ confirm: true }), "small"),
      button("Discard", discard, "quiet small if-unsaved"),
      context.mayEdit && button("Propose", () => save({ propose: true }), "small if-unsaved"),
      button(context.mayEdit ? "Save" : "Propose", () => save(), "primary small if-unsaved"),
    );
  }

  /** Of what was sent, only that stays a draft which was typed on while it was under way. */
  async function reread(sent = {}, proposed = false) {
    const latest = await read(item.uri).catch((error) => void outcome.replaceChildren(failure(error)));
    [item, revision] = latest ?? [item, revision];
    const stored = Object.fromEntries(fieldsOf(item, Object.keys(typed())).map(({ key, text }) => [key, text]));
    const left = Object.entries(typed()).filter(([key, { text }]) => text !== sent[key]?.text);
    keep(Object.fromEntries(left.map(([key, draft]) => [key, sent[key] && !proposed ? { ...draft, was: stored[key] } : draft])));
    draw();
    onSaved(item);
  }

  async function send({ confirm, propose, allowDuplicate }) {
    let sent = typed();
    const edits = editsOf(fields, sent, target).map((edit) =>
      allowDuplicate && (edit.edit === "rename" || (edit.edit === "add-label" && edit.kind === PREFERRED))
        ? { ...edit, allow_duplicate: true }
        : edit,
    );
    if (confirm) edits.push({ edit: "confirm-translation", language: target });
    if (!edits.length) return Object.keys(sent).length && reread(sent);
    outcome.replaceChildren();
    status.replaceChildren(badge("saving…"));
    const after = (proposal) => {
      const done = sent;
      sent = undefined;
      status.replaceChildren(done ? badge(proposal ? "proposed" : "saved", "good") : "");
      return reread(done, Boolean(proposal));
    };
    try {
      await saveEdits(
        edits.map((edit) => ({ concept: item.uri, ...edit })),
        {
          reason: `${item.label}: ${confirm ? "confirm the translation" : "translate"} into ${languageName(target)}`,
          message: `“${item.label}” is saved.`,
          ifMatch: `"${revision}"`,
          propose,
          after,
        },
      );
    } catch (error) {
      status.replaceChildren(badge("not saved", "bad"));
      if (CONFLICTS.includes(error.status)) await reread();
      const anyway = () => save({ confirm, propose, allowDuplicate: true });
      outcome.replaceChildren(
        error.status === 412
          ? notice("Somebody has changed this concept meanwhile. Your text is still here. Check it, and save again.")
          : failure(error),
        DUPLICATE.test(error.detail) ? button("Allow the same label on several concepts", anyway, "small") : "",
      );
    }
  }

  const save = (options = {}) => inTurn(() => send(options));
  made.onkeydown = (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing || !event.target.matches("input, textarea")) return;
    event.preventDefault();
    if (editable) save({ confirm: (event.ctrlKey || event.metaKey) && item.changes.length > 0 });
    onDone(made);
  };
  draw();
  return made;
}
