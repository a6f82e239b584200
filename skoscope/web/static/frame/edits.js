// Sending edits: saved at once with an offer to undo them, or proposed for review.
import { post } from "./api.js";
import { context, ofThesaurus } from "./context.js";
import { form } from "./forms.js";
import { element, toast } from "./parts.js";
import { go, refresh } from "./router.js";
import { plainWords } from "./wording.js";

/** What a contributor for named languages may propose. */
const TEXT_EDITS = ["add-label", "remove-label", "rename", "add-note", "set-note", "remove-note", "block", "hint", "confirm-translation"];

/** Whether to offer an edit. One that names no kind or language yet may still get a permitted one. */
export function mayOffer({ edit, language } = {}) {
  const own = context.ownLanguages;
  if (!own) return context.mayPropose;
  const covers = (tag) => `${language}-`.toLowerCase().startsWith(`${tag}-`.toLowerCase()); // as de does de-AT
  return (!edit || TEXT_EDITS.includes(edit)) && ((language ?? null) === null || own.some(covers));
}

/** A form with Save and Propose, or with Propose alone for a contributor. `onSubmit` hears which it was. */
export function editsForm(children, onSubmit, ...actions) {
  const other = element(
    "button",
    { className: "button", name: "propose", value: "yes", title: "Change nothing yet, and ask for a review" },
    "Propose",
  );
  const submit = ({ propose, ...values }) => onSubmit({ ...values, propose: Boolean(propose) || !context.mayEdit });
  return context.mayEdit ? form(children, "Save", submit, other, ...actions) : form(children, "Propose", submit, ...actions);
}

/** The revision that an ETag names, or null. */
export const revisionIn = (etag) => Number(etag?.match(/\d+/)?.[0]) || null;

async function proposeEdits(edits, { reason = "", after = refresh, ifMatch }) {
  const seen = revisionIn(ifMatch) ?? context.thesaurusInfo.revision;
  const proposal = await post(ofThesaurus("/proposals"), { edits, reason, based_on: seen });
  await after(proposal);
  const look = () => go("review", { proposal: proposal.id });
  toast("Proposed. Nothing changes until an editor accepts it.", { action: ["See the proposal", look] });
  return { proposal };
}

/**
 * Saves one revision, based on the one in view. `after` brings the page up to date, also after an undo.
 * With `propose`, and always for a contributor, it makes a proposal instead: `after` then gets that proposal,
 * and the result is `{ proposal }`.
 */
export async function saveEdits(edits, { reason, message = "Saved.", after = refresh, ifMatch, propose } = {}) {
  if (propose || !context.mayEdit) return proposeEdits(edits, { reason, after, ifMatch });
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
