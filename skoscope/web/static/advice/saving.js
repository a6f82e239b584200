// Saving the accepted proposals, and undoing that.
import { post } from "../frame/api.js";
import { context, ofThesaurus } from "../frame/context.js";
import { saveEdits } from "../frame/edits.js";
import { button, counted, element, link, row, toast } from "../frame/parts.js";
import { href, refresh } from "../frame/router.js";

export function save(queue) {
  const [positions, info] = [queue.that("accepted"), context.thesaurusInfo];
  const what = counted(positions.length, "proposal");
  const before = info.revision;
  let saved;
  function after() {
    if (saved) queue.latest?.noteUndone(saved, info.revision);
    else queue.noteSaved(positions, before, (saved = info.revision));
    return refresh();
  }
  return saveEdits(queue.edits, { reason: `Accept ${what} from ${context.corpus}`, message: `Saved ${what}.`, after });
}

export function savedNotice(queue) {
  const { positions, revision } = queue.saved;
  async function undo() {
    queue.noteUndone(revision, (await post(ofThesaurus("/undo"), { revision })).revision);
    await refresh();
    toast("Undone.");
  }
  const text = `${counted(positions.length, "proposal")} saved as revision ${revision}.`;
  const actions = [button("Undo saving", undo, "quiet"), link("See the history", href("history"), "button quiet")];
  return element("div", { className: "notice done" }, row(element("span", {}, text), actions));
}
