// The dialog in which one edit is written, previewed and saved.
import { get, Problem } from "../frame/api.js";
import { conceptPicker } from "../frame/concepts.js";
import { context, ofThesaurus } from "../frame/context.js";
import { saveEdits } from "../frame/edits.js";
import { checkbox, field, form, input, select } from "../frame/forms.js";
import { button, dialog, element, formatDate, languageName, notice } from "../frame/parts.js";
import { go, refresh } from "../frame/router.js";
import { KINDS } from "./kinds.js";
import { words } from "./lines.js";
import { previewer } from "./preview.js";

const CONFLICT = 412;

/** Nothing for those who may not edit. `preset` holds the edit's name and any of its values. */
export function editButton(text, concept, preset, kind = "quiet small") {
  return (
    context.mayEdit && !concept.deprecated && button(text, () => openEditor(concept, preset), kind)
  );
}

export function removeButton(title, concept, preset) {
  const made =
    context.mayEdit && button("×", () => openEditor(concept, preset, title), "quiet small remove");
  return made && Object.assign(made, { ariaLabel: title, title });
}

/** It writes what is entered into `values`, and tells `onChange`. */
function control(concept, name, [label, type], values, onChange) {
  const set = (value) => {
    values[name] = value;
    onChange();
  };
  const choice = (options) => {
    values[name] ??= options[0][0];
    return field(label, select(name, options, values[name], set));
  };
  if (Array.isArray(type))
    return choice(
      [...new Set([...type, values[name] ?? type[0]])].map((option) => [option, words(option)]),
    );
  if (type === "parent")
    return (
      concept.broader.length > 1 &&
      choice([["", "All its parents"], ...concept.broader.map(({ uri, label }) => [uri, label])])
    );
  if (type === "language") {
    const tags = new Set(
      [values[name] ?? context.language ?? [], context.thesaurusInfo.languages].flat(),
    );
    return tags.size && choice([...tags].map((tag) => [tag, languageName(tag)]));
  }
  if (type === "concept") {
    const picker = conceptPicker({ label, keep: true, onPick: set });
    picker.oninput = () => set("");
    return field(label, picker);
  }
  if (type === "tick") return checkbox(name, label, false, set);
  const lines = (text) => text.split("\n").flatMap((line) => line.trim() || []);
  const properties = {
    name,
    value: values[name] ?? "",
    required: true,
    oninput: ({ target }) => set(type === "lines" ? lines(target.value) : target.value),
  };
  return field(
    label,
    type ? element("textarea", { ...properties, rows: 4 }) : input(name, properties),
  );
}

/** A value is a text, several, or a concept. */
const shown = (value = "") => value.label ?? [value].flat().join(", ");

/** The service would name the concepts by URI, as it got them. */
function reasonOf(concept, values, title) {
  const what = shown(values[Object.keys(KINDS[values.edit].asks ?? {})[0]]).slice(0, 80);
  return [
    concept.label,
    [KINDS[values.edit].title ?? title, what && `“${what}”`].filter(Boolean).join(" "),
  ]
    .filter(Boolean)
    .join(": ");
}

/** The edit as the API takes it, or null while something is missing. */
function editOf(concept, values) {
  const { asks = {}, optional = [], fixed } = KINDS[values.edit];
  const needed = Object.keys(asks).filter(
    (name) => name !== "language" && !optional.includes(name),
  );
  if (needed.some((name) => !shown(values[name]).trim())) return null;
  const given = Object.entries(values).filter(([name, value]) => value || name === "language");
  const subject =
    values.edit === "create" ? { parents: [concept.uri ?? []].flat() } : { concept: concept.uri };
  return {
    ...subject,
    ...Object.fromEntries(given.map(([name, value]) => [name, value.uri ?? value])),
    ...fixed,
  };
}

async function conflictOf(concept, onAgain, onYield) {
  const [{ author, time, reason }] = (
    await get(ofThesaurus("/history"), { concept: concept.uri, limit: 1 })
  ).items;
  return notice(
    element(
      "p",
      {},
      element("b", {}, "Not saved. "),
      "The thesaurus was changed while you were working, in a way that touches this edit.",
    ),
    element(
      "p",
      {},
      `The latest change to this concept, by ${author} on ${formatDate(time)}: ${reason}`,
    ),
    element(
      "p",
      { className: "row" },
      button("Save mine as well", onAgain, "small"),
      button("Show the latest version", onYield, "small"),
    ),
  );
}

function editForm(concept, values, title, close) {
  const { about, asks = {}, done } = KINDS[values.edit];
  const [preview, conflict] = [
    previewer(),
    element("div", { className: "outcome", role: "alert" }),
  ];
  const onChange = () => preview.show(editOf(concept, values));
  const controls = Object.entries(asks).map(([name, asked]) =>
    control(concept, name, asked, values, onChange),
  );
  const reason = input("reason", { maxLength: 2000 });
  let ifMatch = concept.etag;
  const after = () => {
    close();
    if (values.edit === "delete") go("map", { concept: concept.broader[0]?.uri });
    return refresh();
  };
  const save = async () => {
    const edit = editOf(concept, values);
    if (!edit)
      throw new Problem(422, "Fill in the field above. A concept has to be chosen from the list.");
    conflict.replaceChildren();
    try {
      await saveEdits([edit], {
        reason: reason.value.trim() || reasonOf(concept, values, title),
        message: done,
        ifMatch,
        after,
      });
    } catch (error) {
      if (error.status !== CONFLICT || !concept.uri) throw error;
      const seen = `"${(await get(ofThesaurus())).revision}"`;
      const again = () => {
        ifMatch = seen;
        made.requestSubmit();
      };
      conflict.append(await conflictOf(concept, again, after));
    }
  };
  const parts = [
    about && element("p", { className: "muted" }, about),
    controls,
    preview,
    field("Reason, for the history (optional)", reason),
    conflict,
  ];
  const made = form(parts, "Save", save, button("Cancel", close));
  onChange();
  return made;
}

function kindSelect(onChange) {
  const groups = Map.groupBy(
    Object.entries(KINDS).filter(([, { group }]) => group),
    ([, { group }]) => group,
  );
  const options = [...groups].map(([label, kinds]) =>
    element(
      "optgroup",
      { label },
      kinds.map(([name, { title }]) => new Option(title, name)),
    ),
  );
  return field(
    "What to do",
    element("select", { name: "edit", onchange: ({ target }) => onChange(target.value) }, options),
  );
}

function openEditor(concept, preset, title = KINDS[preset.edit]?.title ?? "Edit") {
  const body = element("div");
  const write = (values) =>
    body.replaceChildren(editForm(concept, { ...values }, title, () => box.close()));
  write({ edit: "add-label", ...preset });
  const subject = concept.uri && element("p", { className: "subject" }, concept.label);
  const box = dialog(
    concept.uri ? title : "Add a top concept",
    subject,
    !preset.edit && kindSelect((edit) => write({ edit })),
    body,
  );
}
