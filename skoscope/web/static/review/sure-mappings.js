// Accepting all the proposed mappings that are sure, however many pages they fill.
import { post } from "../frame/api.js";
import { context, ofThesaurus } from "../frame/context.js";
import { select } from "../frame/forms.js";
import { button, counted, element, formatNumber, row, toast } from "../frame/parts.js";
import { change, refresh } from "../frame/router.js";
import { plainWords } from "../frame/wording.js";

const SCORES = ["0.99", "0.95", "0.9", "0.8", "0.7"];

export function sureMappings(signal) {
  const route = ofThesaurus();
  const ask = (dry_run) => post(`${route}/mappings/accept`, { min_score: Number(score.value), dry_run }, dry_run && { signal });
  const score = Object.assign(select("score", SCORES, "0.9", count), { ariaLabel: "Lowest score" });
  const [told, action] = [element("span"), button("", accept, "primary")];
  const made = element("div", { className: "card sure", hidden: true }, row(told, score, action));

  async function count() {
    action.disabled = true;
    const asked = score.value;
    const { waiting, sure } = await ask(true);
    if (asked !== score.value) return;
    told.textContent = `Of ${counted(waiting, "proposed mapping")}, exact matches with a score of at least`;
    Object.assign(action, { textContent: sure ? `Accept ${formatNumber(sure)} together` : "None to accept", disabled: !sure });
    made.hidden = !waiting;
  }

  async function accept() {
    const { accepted, revision, warnings } = await ask(false);
    async function undo() {
      await post(`${route}/undo`, { revision });
      await refresh();
      toast("Undone. The proposals are open again.");
    }
    change({ offset: null, proposal: null }, { replace: true });
    await refresh();
    const said = [`${counted(accepted, "mapping")} accepted.`, ...warnings.slice(0, 1).map(plainWords)];
    toast(said.join(" "), { action: revision ? ["Undo", undo] : undefined });
  }

  if (context.mayEdit) count();
  return made;
}
