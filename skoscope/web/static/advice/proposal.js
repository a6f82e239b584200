// One proposal, with its reason, evidence and effect.
import { documentHref } from "../documents/addresses.js";
import { get } from "../frame/api.js";
import { conceptLink } from "../frame/concepts.js";
import { context, ofThesaurus } from "../frame/context.js";
import { counted, element, later, link } from "../frame/parts.js";
import { points } from "./effect.js";
import { KINDS } from "./kinds.js";

const part = (title, ...children) => element("div", {}, element("h3", {}, title), ...children);
const text = (...children) => element("p", {}, ...children);

/** A reason speaks of the proposal's concept, except that of a new concept, which speaks of its words. */
function reasonOf({ kind, concept, reason }) {
  if (kind === "concept") return text(reason, " It would go under ", conceptLink(concept), ".");
  return text(conceptLink(concept), reason.startsWith("It ") ? reason.slice(2) : `: ${reason}`);
}

function effectOf({ effect }) {
  if (!effect) return text("Not measured. Judge it by its reason, or accept it to see what it does.");
  const counts = `${counted(effect.better, "document")} indexed better, ${effect.worse || "none"} worse.`;
  return text(
    element("b", {}, points(effect.f1_at_5, 2)),
    ` in the top-five score, on top of the proposals before it: ${counts}`,
  );
}

function quotation({ document_id: id, before, match, after }) {
  return element(
    "blockquote",
    {},
    before,
    element("mark", {}, match),
    after,
    " ",
    element("cite", {}, link(id, documentHref(id))),
  );
}

/** The concepts that would be retired. Edits name them by URI, so their labels are fetched on opening. */
function merges(edits) {
  const own = edits.filter(({ edit }) => edit === "merge");
  const named = (concept) => get(ofThesaurus("/concept"), { concept, language: context.language }).then(conceptLink);
  const line = async ({ concept, into }) => element("li", {}, await named(concept), " into ", await named(into));
  const made = element("details", {}, element("summary", {}, `See the ${counted(own.length, "concept")} to be merged`));
  const open = () => made.append(later(Promise.all(own.map(line)).then((lines) => element("ul", {}, lines))));
  made.addEventListener("toggle", open, { once: true });
  return own.length > 0 && made;
}

export function proposalDetails(proposal) {
  return [
    part("Why", reasonOf(proposal)),
    part("Measured effect", effectOf(proposal)),
    proposal.passages.length > 0 && part("In the documents", proposal.passages.map(quotation)),
    part("What accepting does", text(KINDS[proposal.kind].means), merges(proposal.edits)),
  ].filter(Boolean);
}
