// What the edit dialog says when someone else has changed the concept meanwhile.
import { get } from "../frame/api.js";
import { ofThesaurus } from "../frame/context.js";
import { button, element, formatDate, notice } from "../frame/parts.js";
import { changeInWords, line, listOf, tag, words } from "./lines.js";

const CHANGES_SHOWN = 5;

export async function latestChange({ uri }) {
  return (await get(ofThesaurus("/history"), { concept: uri, limit: 1 })).items[0];
}

const told = ({ author, time, reason }) =>
  element("p", {}, `The latest change to this concept, by ${author} on ${formatDate(time)}: ${reason}`);

export function conflictNotice(change, onAgain, onLook) {
  return notice(
    element(
      "p",
      {},
      element("b", {}, "Not saved. "),
      "The thesaurus was changed while you were working, in a way that touches this edit.",
    ),
    told(change),
    element(
      "p",
      { className: "row" },
      button("Save mine as well", onAgain, "small"),
      button("Show the latest version", onLook, "small"),
    ),
  );
}

/** The dialog covers the page, so it repeats what the edit is about: the notes, or what changed. */
export function latestNotice(change, notes) {
  const note = ({ kind, text, language }) =>
    line([element("small", {}, words(kind)), tag(language), element("p", {}, text)]);
  return notice(
    element("p", {}, element("b", {}, "Yours is not saved yet. "), "Save it, change it or cancel."),
    told(change),
    notes
      ? listOf(notes, note)
      : listOf(change.changes, (each) => line(changeInWords(each)), CHANGES_SHOWN),
  );
}

/** If the note that was to be changed has been changed by another, theirs stays beside this one. */
export function rebased(values, { notes }) {
  const { old_text, ...rest } = values;
  const isThere = notes.some(({ kind, text }) => kind === values.kind && text === old_text);
  return values.edit === "set-note" && !isThere ? { ...rest, edit: "add-note" } : values;
}
