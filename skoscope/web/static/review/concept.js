// The open proposals for one concept, as its page shows them.
import { get } from "../frame/api.js";
import { context, ofThesaurus } from "../frame/context.js";
import { counted, element, formatDate, link, notice } from "../frame/parts.js";
import { href } from "../frame/router.js";

const SHOWN = 5;

/** Promises a notice, or "" if none is open. */
export async function openProposals({ uri }, signal) {
  if (!context.mayReadPrivate) return "";
  const { items, total } = await get(ofThesaurus("/proposals"), { concept: uri, limit: SHOWN }, signal);
  const entry = ({ id, description, author, time, overtaken }) =>
    element(
      "p",
      {},
      link(description, href("review", { proposal: id })),
      element("small", {}, ` by ${author}, ${formatDate(time)}${overtaken ? ", overtaken" : ""}`),
    );
  const all = total > SHOWN && link("See them all", href("review", { concept: uri }));
  const made = notice(element("b", {}, counted(total, "open proposal")), items.map(entry), all);
  return total ? Object.assign(made, { role: "region", ariaLabel: "Open proposals" }) : "";
}
