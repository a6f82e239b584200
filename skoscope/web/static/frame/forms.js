// Forms and their controls.
import { element, failure, row } from "./parts.js";

export function field(label, control, hint) {
  return element(
    "label",
    { className: "field" },
    element("span", {}, label),
    control,
    hint && element("small", {}, hint),
  );
}

export const input = (name, properties = {}) =>
  element("input", { name, autocomplete: "off", ...properties });

/** An option is a value, or [value, text]. */
export function select(name, options, value, onChange) {
  const made = element("select", { name, onchange: () => onChange?.(made.value) });
  for (const option of options) {
    const [key, text = key] = [option].flat();
    made.add(new Option(text, key, false, String(key) === String(value)));
  }
  return made;
}

export function checkbox(name, label, checked, onChange) {
  const box = input(name, { type: "checkbox", checked, onchange: () => onChange?.(box.checked) });
  return element("label", { className: "check" }, box, label);
}

/** A few options side by side, each [value, text]. */
export function switcher(name, options, value, onChange) {
  const option = ([key, text]) =>
    element(
      "label",
      {},
      input(name, {
        type: "radio",
        value: key,
        checked: key === value,
        onchange: () => onChange(key),
      }),
      text,
    );
  return element(
    "div",
    { className: "switch", role: "radiogroup", ariaLabel: name },
    options.map(option),
  );
}

/** `onSubmit` gets the values by name, with that of the button pressed. What it throws is shown in the form. */
export function form(children, verb, onSubmit, ...actions) {
  const submit = element("button", { className: "button primary" }, verb);
  const outcome = element("div", { className: "outcome" });
  const made = element("form", { className: "form" }, children, outcome, row(submit, ...actions));
  made.onsubmit = async (event) => {
    event.preventDefault();
    if (submit.ariaDisabled) return;
    submit.ariaDisabled = true;
    outcome.replaceChildren();
    try {
      await onSubmit(Object.fromEntries(new FormData(made, event.submitter)));
    } catch (error) {
      if (error.name !== "AbortError") outcome.append(failure(error));
    }
    submit.ariaDisabled = null;
  };
  return made;
}
