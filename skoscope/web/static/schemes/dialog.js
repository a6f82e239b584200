// The small dialog in which an edit to a scheme or a collection is written and saved.
import { context } from "../frame/context.js";
import { editsForm, saveEdits } from "../frame/edits.js";
import { field, input, select } from "../frame/forms.js";
import { button, dialog, element, languageName } from "../frame/parts.js";
import { refresh } from "../frame/router.js";

export function languageField(value) {
  const tags = [...new Set([value ?? context.language ?? [], context.thesaurusInfo.languages].flat())];
  const options = tags.map((tag) => [tag, languageName(tag)]);
  return tags.length > 0 && field("Language", select("language", options, tags[0]));
}

/** `editsOf` makes the edit from the form's values. `onSaved` gets the result, unless they were only proposed. */
export function openDialog({ title, subject, parts = [], editsOf, done, onSaved }) {
  const save = async ({ propose, reason, ...values }) => {
    const after = () => {
      box.close();
      return refresh();
    };
    const saved = await saveEdits([editsOf(values)], { reason: reason.trim(), message: done, propose, after });
    if (!saved.proposal) onSaved?.(saved);
  };
  const reason = field("Reason (optional)", input("reason", { maxLength: 2000 }));
  const box = dialog(
    title,
    subject && element("p", { className: "subject" }, subject),
    editsForm(
      [parts, reason],
      save,
      button("Cancel", () => box.close()),
    ),
  );
}

/** A button that has only a sign, and its name for those who cannot see that. */
export function signButton(sign, name, action, kind = "") {
  return Object.assign(button(sign, action, `quiet small ${kind}`), { ariaLabel: name, title: name, name });
}
