// Review: the proposals of colleagues, advice, spreadsheets and alignments, in one queue.
import { context } from "../frame/context.js";
import { empty, heading, styles } from "../frame/parts.js";
import { desk, readQueue } from "../review/desk.js";
import { filters } from "../review/filters.js";
import { isMapping } from "../review/mapping.js";
import { sureMappings } from "../review/sure-mappings.js";

function nothing({ state = "open", source, author, concept }) {
  if (state !== "open" || source || author || concept) return empty("No proposal matches", "Change the choices above.");
  const how = "To make one, open a concept, start an edit and press Propose.";
  return empty("No proposal is waiting", context.mayPropose && how);
}

export default async function show(page, { params, signal }) {
  const [queue] = await Promise.all([readQueue(params, signal), styles("mappings")]);
  page.append(
    heading("Review", "A proposal changes nothing until an editor accepts it."),
    filters(params, queue.proposals),
    queue.proposals.some(isMapping) ? sureMappings(signal) : "",
    queue.proposals.length ? desk(queue, params, signal) : nothing(params),
  );
}
