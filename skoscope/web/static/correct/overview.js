// How far the work has come, and ways to documents outside the queue.
import { get } from "../frame/api.js";
import { context, ofCorpus } from "../frame/context.js";
import { form, input } from "../frame/forms.js";
import { button, counted, element, formatDate, formatNumber, later, row } from "../frame/parts.js";
import { warnings } from "../results/messages.js";

const RECENT = 20;
const UNORDERED = / To put them in order, run: .*/;

export function tally({ corrected, total, warnings: notes }) {
  const remedy = context.mayEdit ? " Press “Put in order”." : " An editor can put them in order.";
  return [
    row(
      element("progress", { max: corrected + total, value: corrected, ariaLabel: "Documents corrected" }),
      element("span", { role: "status" }, `${formatNumber(corrected)} of ${counted(corrected + total, "document")} corrected`),
    ),
    warnings(notes.map((note) => note.replace(UNORDERED, remedy))),
  ];
}

export function unsavedElsewhere(ids, open) {
  const opening = ids.slice(0, RECENT).map((id) => button(id, () => open(id), "small"));
  return ids.length ? row(element("span", { className: "muted" }, "Not saved yet:"), opening) : "";
}

export function otherDocuments(open) {
  const recent = element("div");
  async function corrections() {
    const { thesaurus, language } = context;
    const { items } = await get(ofCorpus("/corrections"), { thesaurus, language, limit: RECENT });
    const line = ({ document_id: id, accepted, added, author, time }) =>
      element(
        "li",
        {},
        button(id, () => open(id), "small"),
        ` ${[...accepted, ...added].map(({ label }) => label).join("; ") || "No subject"} `,
        element("small", {}, `${author}, ${formatDate(time)}`),
      );
    return element("ul", { className: "recent", ariaLabel: "Last corrected" }, items.map(line));
  }
  const id = input("id", { required: true, ariaLabel: "Document’s id", placeholder: "Document’s id" });
  const made = element(
    "details",
    { className: "others", ontoggle: () => made.open && recent.replaceChildren(later(corrections())) },
    element("summary", {}, "Open another document, or one that was corrected"),
    form(id, "Open", (values) => open(values.id.trim())),
    recent,
  );
  return made;
}
