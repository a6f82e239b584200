// One document beside its concepts. Whatever is decided or typed is kept as a draft until it is saved.
import { pieces } from "../documents/marking.js";
import { facts } from "../documents/page.js";
import { conceptPicker, readConcept } from "../frame/concepts.js";
import { context } from "../frame/context.js";
import { element, formatDate, notice } from "../frame/parts.js";
import { warnings } from "../results/messages.js";
import { savedVerdicts, verdictList } from "./verdicts.js";

const LONGEST = 200_000;

const signature = (verdicts) => JSON.stringify(verdicts.map(({ uri, verdict }) => [uri, verdict]).sort());
const labels = (concepts) => concepts.map(({ label }) => label).join("; ") || "none";

/** The draft's labels may be in another language. A concept that cannot be read keeps its label. */
async function relabelled(draft) {
  if (!draft || draft.language === context.language) return draft;
  const relabel = (each) => readConcept(each.uri).then(({ label }) => ({ ...each, label }), () => each);
  return { ...draft, verdicts: await Promise.all(draft.verdicts.map(relabel)) };
}

function markedText({ text, suggestions }) {
  const marks = [];
  const spans = suggestions.flatMap(({ uri, matches }) => matches.map(({ start, end }) => [start, end, uri]));
  const mark = (part, uris) => marks[marks.push([element("mark", {}, part), uris]) - 1][0];
  const parts = pieces(text.slice(0, LONGEST), spans, mark);
  const rest = text.length > LONGEST && element("p", { className: "muted" }, "The rest of this long text is not shown.");
  const made = element("div", { className: "text", dir: "auto", tabIndex: 0, role: "region", ariaLabel: "Text" }, parts, rest);
  return { made, light: (uri) => marks.forEach(([part, uris]) => part.classList.toggle("lit", uris.includes(uri))) };
}

function standing({ correction }) {
  if (!correction) return "";
  const saved = `by ${correction.author}, ${formatDate(correction.time)}`;
  if (correction.in_use) return element("p", { className: "muted" }, `Corrected ${saved}.`);
  return notice(`These decisions (${saved}) were about an earlier version of the document. Check them and save them again.`);
}

function conflictNote({ correction }) {
  const theirs = correction?.in_use
    ? `${correction.author} has corrected this document meanwhile. Subjects: ${labels([...correction.accepted, ...correction.added])}. Rejected: ${labels(correction.rejected)}.`
    : "This document or its corrections have changed meanwhile.";
  return Object.assign(notice(`${theirs} Your own decisions are below, and are not saved.`), { role: "alert" });
}

export async function sheet(found, store, onChange) {
  const id = found.document_id;
  const draft = await relabelled(store.draft(id));
  const saved = savedVerdicts(found);
  const basedOn = draft?.version ?? found.version;
  const inConflict = basedOn !== found.version;
  const concepts = verdictList(found, draft?.verdicts ?? saved, keep);
  const picker = conceptPicker({
    label: "Add a concept",
    value: draft?.typed ?? "",
    onPick(concept) {
      concepts.add(concept);
      concepts.list.focus();
    },
  });
  const input = picker.querySelector("input");
  const isChanged = () => signature(concepts.verdicts()) !== signature(saved);

  function keep({ always = false } = {}) {
    const now = { version: basedOn, language: context.language, verdicts: concepts.verdicts(), typed: input.value };
    store.keepDraft(id, always || isChanged() || input.value.trim() ? now : null);
    onChange();
  }
  input.addEventListener("input", () => keep());
  input.addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    event.preventDefault(); // A search field would be emptied.
    concepts.list.focus();
  });

  const text = markedText(found);
  concepts.list.addEventListener("conceptchange", ({ detail }) => text.light(detail));
  text.light(found.suggestions[0]?.uri);
  const none = !concepts.list.children.length && element("p", { className: "muted" }, "Nothing is suggested for this text.");
  return {
    ...concepts,
    found,
    input,
    inConflict,
    isChanged,
    keep,
    document: [element("h2", {}, `Document ${id}`), text.made, facts(found.metadata)],
    concepts: [inConflict ? conflictNote(found) : standing(found), warnings(found.warnings), none, concepts.list, context.mayCorrect && picker],
  };
}
