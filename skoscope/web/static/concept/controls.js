// The fields of the edit dialog.
import { conceptPicker, distinctLabels } from "../frame/concepts.js";
import { context } from "../frame/context.js";
import { checkbox, field, input, select } from "../frame/forms.js";
import { languageField } from "../frame/languages.js";
import { element } from "../frame/parts.js";
import { words } from "./lines.js";

export const ALL_PARENTS = "*";

/** A value is a text, several, or a concept. */
export const shown = (value = "") => value.label ?? [value].flat().join(", ");

/** Of several parents, none is chosen beforehand. */
function parentField(concept, name, label, values, set) {
  const labelOf = distinctLabels(concept.broader);
  const parents = concept.broader.map((parent) => [parent.uri, labelOf(parent)]);
  if (parents.length < 2) {
    values[name] = parents[0]?.[0];
    return null;
  }
  const options = [["", "Choose…"], ...parents, [ALL_PARENTS, "All its parents"]];
  return field(label, Object.assign(select(name, options, values[name], set), { required: true }));
}

/** It shows `values[name]`, writes what is entered there, and tells `onChange`. */
export function control(concept, name, [label, type], values, onChange) {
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
  if (type === "parent") return parentField(concept, name, label, values, set);
  if (type === "language") {
    const tags = new Set(
      context.ownLanguages ?? [values[name] ?? context.language ?? [], context.thesaurusInfo.languages].flat(),
    );
    values[name] ??= [...tags][0] ?? "";
    return languageField(label, name, tags.size ? [...tags] : [""], values[name], set);
  }
  if (type === "concept") {
    // The value is the concept that was picked, or else the text that was typed.
    const picker = conceptPicker({ label, keep: true, onPick: set, value: shown(values[name]) });
    picker.oninput = ({ target }) => set(target.value.trim());
    return field(label, picker);
  }
  if (type === "tick") return checkbox(name, label, Boolean(values[name]), set);
  const lines = (text) => text.split("\n").flatMap((line) => line.trim() || []);
  const properties = {
    name,
    value: [values[name] ?? ""].flat().join("\n"),
    required: true,
    oninput: ({ target }) => set(type === "lines" ? lines(target.value) : target.value),
  };
  return field(
    label,
    type ? element("textarea", { ...properties, rows: 4 }) : input(name, properties),
  );
}
