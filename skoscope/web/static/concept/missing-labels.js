// The languages in which a concept has no preferred label yet.
import { context } from "../frame/context.js";
import { languageName } from "../frame/parts.js";
import { editButton } from "./editor.js";
import { line, listOf, none } from "./lines.js";

/** Each with a button to add one. Those who may not are shown nothing. */
export function missingLabelsOf(concept) {
  const named = concept.labels.filter(({ kind }) => kind === "preferred");
  const has = (code) => named.some(({ language }) => language.toLowerCase().split("-")[0] === code.split("-")[0]);
  const missing = (context.ownLanguages ?? context.thesaurusInfo.languages).filter((code) => !has(code));
  const entry = (language) =>
    line(
      none(`No preferred label in ${languageName(language)}`),
      editButton("Translate", concept, { edit: "add-label", kind: "preferred", language }),
    );
  return context.mayPropose && missing.length > 0 && listOf(missing, entry, 3);
}
