// The dialog in which one edit is written, previewed and saved.
import { Problem } from "../frame/api.js";
import { readConcept } from "../frame/concepts.js";
import { context } from "../frame/context.js";
import { editsForm, mayOffer, saveEdits } from "../frame/edits.js";
import { field, input } from "../frame/forms.js";
import { button, dialog, element } from "../frame/parts.js";
import { go, refresh } from "../frame/router.js";
import { causesOf, conflictNotice, latestNotice, rebased } from "./conflict.js";
import { ALL_PARENTS, control, shown } from "./controls.js";
import { KINDS } from "./kinds.js";
import { parentChooser } from "./parents.js";
import { previewer } from "./preview.js";

const CONFLICT = 412;
const DUPLICATE = /allow[-_]duplicate/;
const ALLOW_DUPLICATE = ["Allow the same label on several concepts", "tick"];

/** Of a deprecated concept, only the replacements can be edited. */
const offered = (concept, preset) =>
  mayOffer({ ...preset, ...KINDS[preset.edit]?.fixed }) &&
  (!concept.deprecated || Boolean(preset.edit?.endsWith("-replacement")));

/** Nothing for those who may not edit. `preset` holds the edit's name and any of its values. */
export function editButton(text, concept, preset, kind = "quiet small") {
  return offered(concept, preset) && button(text, () => openEditor(concept, preset), kind);
}

export function removeButton(title, concept, preset) {
  const made =
    offered(concept, preset) && button("×", () => openEditor(concept, preset, title), "quiet small remove");
  return made && Object.assign(made, { ariaLabel: title, title });
}

/** The service would name the concepts by URI, as it got them. */
function reasonOf(concept, values, title) {
  const what = shown(values[Object.keys(KINDS[values.edit].asks ?? {})[0]]).slice(0, 80);
  return [
    values.parents ? values.parents.map(({ label }) => label).join(", ") : concept.label,
    [KINDS[values.edit].title ?? title, what && `“${what}”`].filter(Boolean).join(" "),
  ]
    .filter(Boolean)
    .join(": ");
}

/** The names of the fields in which a concept was typed and not picked. */
const unpicked = (values) =>
  Object.entries(KINDS[values.edit].asks ?? {})
    .filter(([name, [, type]]) => type === "concept" && values[name] && !values[name].uri)
    .map(([name]) => name);

/** The edit as the API takes it, or null while something is missing. */
function editOf(concept, values) {
  const { asks = {}, optional = [], fixed } = KINDS[values.edit];
  const needed = Object.keys(asks).filter(
    (name) => name !== "language" && !optional.includes(name),
  );
  if (values.edit === "move" && concept.broader.length) needed.push("old_parent");
  if (needed.some((name) => !shown(values[name]).trim()) || unpicked(values).length) return null;
  const given = Object.entries(values).filter(([name, value]) =>
    name === "old_parent" ? value && value !== ALL_PARENTS : value || name === "language",
  );
  return {
    ...(context.ownLanguages && { language: context.ownLanguages[0] }),
    ...Object.fromEntries(given.map(([name, value]) => [name, value.uri ?? value])),
    ...(values.edit === "create" ? { parents: values.parents.map(({ uri }) => uri) } : { concept: concept.uri }),
    ...fixed,
  };
}

/** `typed` is the reason so far, and `news` a notice to show with the form. */
function editForm(concept, values, { title, close, typed = "", news }) {
  const { about, asks = {}, done } = KINDS[values.edit];
  const [preview, duplicate, conflict] = [
    previewer(),
    element("div", { hidden: true }),
    element("div", { className: "outcome", role: "alert" }, news),
  ];
  const onChange = () => {
    preview.show(editOf(concept, values));
    parents?.suggest();
  };
  const parents = values.edit === "create" ? parentChooser(concept, values, onChange) : null;
  const controlFor = (name, asked) => control(concept, name, asked, values, onChange);
  const offerDuplicate = () => {
    duplicate.replaceChildren(controlFor("allow_duplicate", ALLOW_DUPLICATE));
    duplicate.hidden = false;
  };
  const reason = input("reason", { maxLength: 2000, value: typed });
  const after = (proposal) => {
    preview.show(null);
    close();
    if (values.edit === "delete" && !proposal) go("map", { concept: concept.broader[0]?.uri });
    return refresh();
  };

  /** Puts a form for the latest version in this one's place, with all that was entered. */
  const reopen = (latest, news) => {
    const next = editForm(latest, rebased(values, latest), { title, close, typed: reason.value, news });
    made.replaceWith(next);
    next.querySelector("input, textarea").focus();
    return next;
  };
  const showConflict = async (error) => {
    const latest = await readConcept(concept.uri);
    const causes = await causesOf(error);
    if (!causes.length) throw error;
    const look = () => {
      reopen(latest, latestNotice(causes, latest, values.edit.endsWith("-note") && latest.notes));
      return refresh();
    };
    conflict.append(conflictNotice(causes, () => reopen(latest).requestSubmit(), look));
  };

  const save = async ({ propose }) => {
    for (const name of unpicked(values)) values[name] = await readConcept(values[name]);
    const edit = editOf(concept, values);
    if (!edit) throw new Problem(422, "Fill in the field above.");
    conflict.replaceChildren();
    try {
      await saveEdits([edit], {
        reason: reason.value.trim() || (propose ? "" : reasonOf(concept, values, title)),
        propose,
        message: values.edit === "create" ? `The concept “${edit.label}” is added to the thesaurus.` : done,
        ifMatch: concept.etag,
        after,
      });
    } catch (error) {
      if (DUPLICATE.test(error.detail)) offerDuplicate();
      if (error.status !== CONFLICT || !concept.uri) throw error;
      await showConflict(error);
    }
  };
  const parts = [
    about && element("p", { className: "muted" }, about),
    values.edit === "remove-note" && element("p", {}, values.text),
    Object.entries(asks).map(([name, asked]) => controlFor(name, asked)),
    parents,
    duplicate,
    preview,
    field(`Reason, for the ${context.mayEdit ? "history" : "reviewer"} (optional)`, reason),
    conflict,
  ];
  const made = editsForm(parts, save, button("Cancel", close));
  if (values.allow_duplicate) offerDuplicate();
  onChange();
  return made;
}

function kindSelect(onChange) {
  const groups = Map.groupBy(
    Object.entries(KINDS).filter(([edit, { group }]) => group && mayOffer({ edit })),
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
  const write = (values, typed) =>
    body.replaceChildren(editForm(concept, { ...values }, { title, typed, close: () => box.close() }));
  const rewrite = (edit) => {
    const { text, reason } = Object.fromEntries(new FormData(body.querySelector("form")));
    typedText = text ?? typedText;
    write({ edit, ...(typedText && KINDS[edit].asks?.text && { text: typedText }) }, reason);
  };
  let typedText;
  write({ edit: "add-label", ...preset });
  const subject = concept.uri && element("p", { className: "subject" }, concept.label);
  const box = dialog(
    concept.uri ? title : "Add a concept",
    subject,
    !preset.edit && kindSelect(rewrite),
    body,
  );
}
