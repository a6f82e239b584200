// Saving edits, with an offer to undo them.
import { post } from "./api.js";
import { context, ofThesaurus } from "./context.js";
import { toast } from "./parts.js";
import { refresh } from "./router.js";

/** Saves one revision, based on the one in view. `after` brings the page up to date, also after an undo. */
export async function saveEdits(edits, { reason, message = "Saved.", after = refresh } = {}) {
  const [info, route] = [context.thesaurusInfo, ofThesaurus()];
  const saved = await post(`${route}/edits`, { edits, reason: reason || undefined }, { ifMatch: `"${info.revision}"` });
  info.revision = saved.revision;
  await after();
  const undo = async () => {
    info.revision = (await post(`${route}/undo`, { revision: saved.revision })).revision;
    await after();
    toast("Undone.");
  };
  toast(message, { action: ["Undo", undo] });
  return saved;
}
