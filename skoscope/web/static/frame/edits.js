// Saving edits, with an offer to undo them.
import { post } from "./api.js";
import { context, ofThesaurus } from "./context.js";
import { toast } from "./parts.js";
import { refresh } from "./router.js";
import { plainWords } from "./wording.js";

/** Saves one revision, based on the one in view. `after` brings the page up to date, also after an undo. */
export async function saveEdits(
  edits,
  { reason, message = "Saved.", after = refresh, ifMatch } = {},
) {
  const [info, route] = [context.thesaurusInfo, ofThesaurus()];
  const saved = await post(
    `${route}/edits`,
    { edits, reason },
    { ifMatch: ifMatch ?? `"${info.revision}"` },
  );
  const unchanged = !saved.added && !saved.removed;
  info.revision = saved.revision;
  await after();
  const undo = async () => {
    info.revision = (await post(`${route}/undo`, { revision: saved.revision })).revision;
    await after();
    toast("Undone.");
  };
  if (unchanged) toast("The thesaurus already says so. Nothing was saved.");
  else toast([message, ...saved.warnings.map(plainWords)].join(" "), { action: ["Undo", undo] });
  return saved;
}
