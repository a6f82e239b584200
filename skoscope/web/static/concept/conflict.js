// What the edit dialog says when someone else has changed the concept meanwhile.
import { get } from "../frame/api.js";
import { context, ofThesaurus } from "../frame/context.js";
import { button, element, formatDate, notice } from "../frame/parts.js";
import { changeInWords, line, listOf, tag, words } from "./lines.js";

const CHANGES_SHOWN = 5;

/** The revisions for which the service refused an edit, the newest first. */
export function causesOf({ headers }) {
  const numbers = headers?.get("Skoscope-Conflicts")?.split(", ") ?? [];
  const read = async (revision) => (await get(ofThesaurus("/history"), { revision, language: context.language })).items[0];
  return Promise.all(numbers.map(read));
}

const told = ({ revision, author, time, reason }) =>
  element("p", {}, `Revision ${revision}, by ${author} on ${formatDate(time)}: ${reason}`);

export function conflictNotice(causes, onAgain, onLook) {
  return notice(
    element(
      "p",
      {},
      element("b", {}, "Not saved. "),
      "The thesaurus was changed while you were working, in a way that touches this edit.",
    ),
    causes.map(told),
    element(
      "p",
      { className: "row" },
      button("Save mine as well", onAgain, "small"),
      button("Show the latest version", onLook, "small"),
    ),
  );
}

/** The dialog covers the page, so it repeats what the edit is about: the notes, or what changed. */
export function latestNotice(causes, { uri }, notes) {
  const changes = causes.flatMap((cause) => cause.changes).sort((a, b) => (b.uri === uri) - (a.uri === uri));
  const note = ({ kind, text, language }) =>
    line([element("small", {}, words(kind)), tag(language), element("p", {}, text)]);
  return notice(
    element("p", {}, element("b", {}, "Yours is not saved yet. "), "Save it, change it or cancel."),
    causes.map(told),
    notes
      ? listOf(notes, note)
      : changes.length > 0 && listOf(changes, (each) => line(changeInWords(each, uri)), CHANGES_SHOWN),
  );
}

/** If the note that was to be changed has been changed by another, theirs stays beside this one. */
export function rebased(values, { notes }) {
  const { old_text, ...rest } = values;
  const isThere = notes.some(({ kind, text }) => kind === values.kind && text === old_text);
  return values.edit === "set-note" && !isThere ? { ...rest, edit: "add-note" } : values;
}
