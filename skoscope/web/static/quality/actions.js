// What can be done with a finding: mend it, or mark it as intended.
import { path, post, send } from "../frame/api.js";
import { context, ofThesaurus } from "../frame/context.js";
import { mayOffer, saveEdits } from "../frame/edits.js";
import { field, form, input } from "../frame/forms.js";
import { button, dialog, element, row, toast } from "../frame/parts.js";
import { refresh } from "../frame/router.js";

export async function unmark({ id }) {
  await send("DELETE", ofThesaurus(path`/check/intended/${id}`));
  await refresh();
  toast("The finding counts again.");
}

function mark(finding) {
  async function save({ reason }) {
    await post(ofThesaurus("/check/intended"), { findings: [finding.id], reason });
    box.close();
    await refresh();
    toast("Marked as intended.", { action: ["Undo", () => unmark(finding)] });
  }
  const reason = field("Why is it intended?", input("reason", { required: true, maxLength: 500 }));
  const cancel = button("Cancel", () => box.close());
  const box = dialog("Mark as intended", element("p", {}, finding.message), form(reason, "Mark", save, cancel));
}

/** Nothing for those who may only read. */
export function actionsOf(finding) {
  const { fix, fix_description: words, message } = finding;
  const mend = () => saveEdits(fix, { reason: `${words}: ${message}`.slice(0, 400), message: "The finding is mended." });
  const buttons = [
    fix.length > 0 && fix.every(mayOffer) && button(context.mayEdit ? words : `Propose: ${words}`, mend, "small"),
    context.mayEdit && button("It is intended…", () => mark(finding), "quiet small"),
  ].filter(Boolean);
  return buttons.length > 0 && Object.assign(row(...buttons), { className: "row actions" });
}
