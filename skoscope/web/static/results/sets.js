// The chosen corpus's annotation sets, as the views' addresses name them: without the corpus.
import { context } from "../frame/context.js";
import { field, select } from "../frame/forms.js";
import { setsOf, setTitle } from "../frame/sets.js";

export { chosenSet } from "../frame/sets.js";

export async function ownSets(signal) {
  const sets = await setsOf(context.corpus, signal);
  return sets.map((set) => ({ ...set, own: set.name.split("/")[1] }));
}

export function setField(label, name, sets, chosen, onChange) {
  return field(
    label,
    select(
      name,
      sets.map((set) => [set.own, setTitle(set.name)]),
      chosen,
      onChange,
    ),
  );
}
