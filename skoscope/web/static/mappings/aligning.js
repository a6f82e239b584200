// Starting an alignment with another thesaurus of the workspace.
import { get } from "../frame/api.js";
import { context, ofThesaurus } from "../frame/context.js";
import { field, form, select } from "../frame/forms.js";
import { progress, runJob } from "../frame/jobs.js";
import { card, counted, element, formatNumber, link, notice, row, toast } from "../frame/parts.js";
import { go, href } from "../frame/router.js";

export const otherThesauri = () => context.thesauri.map(({ name }) => name).filter((name) => name !== context.thesaurus);

/** Goes to the queue if it has got something. Otherwise gives the sentence that says why not. */
export function toQueue({ ids, waiting, dismissed }) {
  const others = [waiting && `${formatNumber(waiting)} already waiting.`, dismissed && `${formatNumber(dismissed)} rejected before.`];
  const said = [ids.length ? `${counted(ids.length, "mapping")} proposed.` : "No new mapping was found.", ...others];
  if (!ids.length) return notice(said.filter(Boolean).join(" "));
  go("review", { source: "alignment", proposal: ids[0] });
  toast(said.filter(Boolean).join(" "));
  return "";
}

function starter(signal) {
  const outcome = element("div");
  async function start({ second }) {
    const bar = progress(`Aligning ${context.thesaurus} with ${second}`, signal);
    outcome.replaceChildren(bar);
    const { thesaurus: first, language, me } = context;
    const order = { first, second, language, propose: true, embeddings: Boolean(me.embeddings) };
    const found = await runJob("/jobs/align", order, bar).finally(() => bar.remove());
    outcome.replaceChildren(toQueue(found.queued));
  }
  return form([field("Map it to", select("second", otherThesauri())), outcome], "Propose mappings", start);
}

export async function aligning(signal) {
  const { total } = await get(ofThesaurus("/proposals"), { source: "alignment", limit: 1 }, signal);
  const review = link(`Review ${counted(total, "proposed mapping")}`, href("review", { source: "alignment" }), "button");
  const lacking = element("p", {}, "Add the other thesaurus at ", link("Start", href("start")), " first.");
  return card(
    "Find mappings",
    element("p", { className: "muted" }, "No mapping is added until an editor accepts it."),
    context.mayEdit && (otherThesauri().length ? starter(signal) : lacking),
    total > 0 && row(review),
  );
}
