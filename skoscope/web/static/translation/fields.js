// The fields of one concept's translation, and the edits that follow from what is typed in them.
import { words } from "../concept/lines.js";

export const PREFERRED = "preferred";
const SYNONYMS = "alternative";
const TRANSLATED_NOTES = ["definition", "scopeNote", "example", "note"];

const ofKind = ({ labels, notes }, wanted) => [...labels, ...notes].filter(({ kind }) => kind === wanted);
const linesOf = (text) => [...new Set(text.split("\n").flatMap((line) => line.trim() || []))];
const joined = (texts) => texts.map(({ text }) => text).join("\n");
/** As a field of this kind gives it back, so that an untouched text counts as unchanged. */
const asShown = (kind, text) => (kind === PREFERRED ? text.replace(/\s+/g, " ") : text.replace(/\r\n?/g, "\n"));

export const titleOf = (kind) =>
  ({ [PREFERRED]: "Preferred label", [SYNONYMS]: "Synonyms" })[kind] ??
  words(kind).replace(/^./, (letter) => letter.toUpperCase());

/** Each is `{ key, kind, source, text, stored }`. There is one for each of `keys`, too. */
export function fieldsOf({ source, target }, keys) {
  const kinds = [PREFERRED, SYNONYMS, ...TRANSLATED_NOTES, ...[...source.notes, ...target.notes].map(({ kind }) => kind)];
  const asked = keys.map((key) => key.split(" "));
  return [...new Set([...kinds, ...asked.map(([kind]) => kind)])].flatMap((kind) => {
    const [given, stored] = [ofKind(source, kind), ofKind(target, kind)];
    if (kind === SYNONYMS) return { key: `${kind} 0`, kind, source: joined(given), text: joined(stored), stored };
    const typed = asked.filter(([its]) => its === kind).map(([, i]) => Number(i) + 1);
    const length = Math.max(given.length, stored.length, kind === PREFERRED, ...typed);
    return Array.from({ length }, (_, i) => ({
      key: `${kind} ${i}`,
      kind,
      source: given[i]?.text ?? "",
      text: asShown(kind, stored[i]?.text ?? ""),
      stored: stored[i],
    }));
  });
}

function labelEdits({ stored }, text, language) {
  if (!stored) return text ? [{ edit: "add-label", kind: PREFERRED, text, language }] : [];
  const former = { edit: "remove-label", text: stored.text, language: stored.language };
  if (!text) return [{ ...former, kind: PREFERRED }];
  return text === stored.text ? [] : [{ edit: "rename", text, language: stored.language }, { ...former, kind: SYNONYMS }];
}

function noteEdits({ kind, stored }, text, language) {
  if (!stored) return text ? [{ edit: "add-note", kind, text, language }] : [];
  const own = { kind, language: stored.language };
  return [text ? { edit: "set-note", ...own, text, old_text: stored.text } : { edit: "remove-note", ...own, text: stored.text }];
}

/** Synonyms that somebody else has added meanwhile stay. */
function synonymEdits({ stored }, { was, text }, language) {
  const [before, after] = [linesOf(was), linesOf(text)];
  const gone = stored.filter(({ text }) => before.includes(text) && !after.includes(text));
  const fresh = after.filter((line) => !before.includes(line) && !stored.some(({ text }) => text === line));
  return [
    gone.map(({ text, language }) => ({ edit: "remove-label", kind: SYNONYMS, text, language })),
    fresh.map((text) => ({ edit: "add-label", kind: SYNONYMS, text, language })),
  ];
}

/** Removals of synonyms come first and additions last, so that a synonym and the preferred label can change places. */
export function editsOf(fields, typed, language) {
  const synonyms = fields.find(({ kind }) => kind === SYNONYMS);
  const [removed, added] = typed[synonyms.key] ? synonymEdits(synonyms, typed[synonyms.key], language) : [[], []];
  const others = fields
    .filter((field) => field !== synonyms && typed[field.key])
    .flatMap((field) => (field.kind === PREFERRED ? labelEdits : noteEdits)(field, typed[field.key].text.trim(), language));
  return [...removed, ...others, ...added];
}
