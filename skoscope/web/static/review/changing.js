// The dialog in which a reviewer changes a proposal's edits.
import { KINDS } from "../concept/kinds.js";
import { words } from "../concept/lines.js";
import { Problem, send } from "../frame/api.js";
import { conceptPicker } from "../frame/concepts.js";
import { checkbox, field, form, input, select } from "../frame/forms.js";
import { button, dialog, element } from "../frame/parts.js";
import { routeOf } from "./details.js";
import { adviceOf } from "./evidence.js";
import { parentFields } from "./parents.js";

const capital = (name) => name[0].toUpperCase() + name.slice(1).replace(/[-_]/g, " ");

/** Gives the proposal with these edits, based on the revision that the reviewer saw. */
export function changeEdits(proposal, edits) {
  const body = { edits, version: proposal.version, based_on: proposal.seen };
  return send("PUT", `${routeOf(proposal)}/edits`, { body });
}

/** It shows `value` and tells `set` of each change. `labels` names the concepts by URI. */
function control(name, [label = capital(name), type] = [], value, set, labels) {
  const oninput = ({ target }) => set(target.value);
  if (typeof value === "boolean") return checkbox(name, label, value, set);
  if (Array.isArray(type)) {
    const options = [...new Set([...type, value])].map((option) => [option, words(option)]);
    return field(label, select(name, options, value, set));
  }
  if (Array.isArray(value) && value.some((item) => labels.has(item)))
    return value.map((item, at) => control(name, [label], item, (picked) => (value[at] = picked), labels));
  if (Array.isArray(value)) {
    const lines = ({ target }) => set(target.value.split("\n").flatMap((line) => line.trim() || []));
    return field(label, element("textarea", { name, value: value.join("\n"), rows: 4, oninput: lines }));
  }
  if (labels.has(value)) {
    const picker = conceptPicker({ label, keep: true, value: labels.get(value), onPick: ({ uri }) => set(uri) });
    return field(label, Object.assign(picker, { oninput }));
  }
  const long = type === "prose" || value.includes("\n");
  return field(label, long ? element("textarea", { name, value, rows: 4, oninput }) : input(name, { value, oninput }));
}

/** The fields in which an edit names concepts. */
const REFERENCES = ["concept", "parent", "parents", "other", "into"];

/** A new concept has no URI yet, so the other edits name it by its label. `created` has its edit by that label. */
function withNewLabels(edit, created) {
  const current = (name) => (Array.isArray(name) ? name.map(current) : (created.get(name)?.label ?? name));
  const named = REFERENCES.filter((key) => edit[key]).map((key) => [key, current(edit[key])]);
  return { ...edit, ...Object.fromEntries(named) };
}

/** The fields write into `edit`. `parents` are those that advice offers for a new concept. */
function fieldsOf(edit, labels, parents, created) {
  const asks = KINDS[edit.edit]?.asks ?? {};
  const choices = Object.entries(asks).flatMap(([name, [, type]]) => (Array.isArray(type) ? [[name, type[0]]] : []));
  const shown = Object.entries({ ...edit, ...Object.fromEntries(choices), ...edit }).filter(([name]) => name !== "edit");
  const fieldOf = ([name, value]) =>
    REFERENCES.includes(name) && created.has(value)
      ? element("p", {}, `${asks[name]?.[0] ?? capital(name)}: the new concept${created.size > 1 ? ` “${value}”` : ""}`)
      : control(name, asks[name], value, (next) => (edit[name] = next), labels);
  if (edit.edit !== "create") return shown.map(fieldOf);
  return [shown.filter(([name]) => name !== "parents").map(fieldOf), parentFields(edit, labels, parents)];
}

/** `onChanged` gets the changed proposal, and whether it is to be accepted at once. Gives the dialog. */
export function changeDialog(shown, onChanged) {
  const proposal = structuredClone(shown);
  const labels = new Map(proposal.concepts.map(({ uri, label }) => [uri, label]));
  const kept = new Set(proposal.edits);
  const created = new Map(proposal.edits.filter(({ edit }) => edit === "create").map((edit) => [edit.label, edit]));
  const group = (edit) => {
    const title = (!edit.lift && KINDS[edit.edit]?.title) || capital(edit.edit);
    const keep = (on) => kept[on ? "add" : "delete"](edit);
    const legend = element("legend", {}, kept.size > 1 ? checkbox("keep", title, true, keep) : title);
    const fields = fieldsOf(edit, labels, adviceOf(proposal).parents ?? [], created);
    return element("fieldset", { className: "changing" }, legend, fields);
  };
  async function submit({ accept }) {
    const edits = proposal.edits.filter((edit) => kept.has(edit)).map((edit) => withNewLabels(edit, created));
    if (!edits.length) throw new Problem(422, "Keep at least one edit, or reject the proposal.");
    const changed = await changeEdits(proposal, edits);
    box.close();
    onChanged(changed, Boolean(accept));
  }
  const accept = element("button", { className: "button", name: "accept", value: "yes" }, "Change and accept");
  const box = dialog(
    `Change proposal ${proposal.id}`,
    kept.size > 1 && element("p", { className: "muted" }, "Take the tick from an edit to leave it out."),
    form(proposal.edits.map(group), "Change", submit, accept, button("Cancel", () => box.close())),
  );
  box.querySelector("[name=text], [name=label]")?.focus();
  return box;
}
