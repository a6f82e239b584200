// Mappings to other vocabularies: finding, checking, exchanging and using them.
import { context } from "../frame/context.js";
import { element, heading, later, styles } from "../frame/parts.js";
import { aligning } from "../mappings/aligning.js";
import { changedMappings } from "../mappings/changed.js";
import { holdings, importing } from "../mappings/exchange.js";
import { translating } from "../mappings/subjects.js";

export default async function show(page, { params, signal }) {
  await Promise.all(["results", "mappings"].map(styles));
  page.append(
    heading("Mappings", "Link this thesaurus to other vocabularies, and carry subjects across."),
    later(changedMappings(params, signal), "Looking for concepts that have changed…"),
    element("div", { className: "cards" }, later(aligning(signal)), context.mayEdit && importing(signal)),
    later(holdings(signal)),
    context.mayEdit ? translating(signal) : "",
  );
}
