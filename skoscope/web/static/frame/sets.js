// The chosen corpus's annotation sets, and keeping them in step with the thesaurus.
import { getAll, path } from "./api.js";
import { context, indexedHere } from "./context.js";
import { progress, runJob } from "./jobs.js";
import { named } from "./missing.js";
import { button, counted, element, notice, row } from "./parts.js";
import { refresh } from "./router.js";

/** How each set that was listed came to be. */
const origins = new Map();
/** The bar of each set that is being indexed, and the sets that this page has indexed unasked. */
const running = new Map();
const tried = new Set();

/** A corpus's sets that go with the chosen thesaurus. The indexer's come first, its default ones before all. */
export async function setsOf(corpus, signal) {
  const sets = corpus ? await getAll(path`/corpora/${corpus}/origins`, { thesaurus: context.thesaurus }, signal) : [];
  for (const { name, origin } of sets) origins.set(name, origin);
  const rank = (set) => (!set.recipe ? 3 : !set.default ? 2 : set.recipe.model ? 1 : 0);
  return sets.sort((a, b) => rank(a) - rank(b));
}

/** The set that the address names under `key`, with or without its corpus. If it names none, the first. */
export const chosenSet = (sets, asked, key = "set") =>
  named(sets, asked, "annotation set", key, ({ name }) => [name, name.split("/")[1]]) ?? sets[0];

export function setTitle(name) {
  const [corpus, own] = name.split("/");
  const origin = origins.get(name)?.replace(/^./, (letter) => letter.toUpperCase());
  const title = own === "manual" ? "Manual subjects" : origin ? `${origin} (${own})` : own;
  return corpus === context.corpus ? title : `${corpus}: ${title}`;
}

/** A set's name, or what stands for it until the server has chosen one. */
const keyOf = ({ corpus, name, thesaurus }) => (name ? `${corpus}/${name}` : `${corpus}//${thesaurus}`);

function index(recipe) {
  const name = keyOf(recipe);
  if (!running.has(name)) {
    const bar = progress("Bringing the figures up to date");
    bar.classList.add("floating");
    running.set(name, bar);
    runJob("/jobs/index", recipe, bar).finally(() => {
      running.delete(name);
      indexedHere.add(recipe.corpus);
      if (bar.isConnected) return refresh();
    });
  }
  return running.get(name);
}

function offer(text, verb, recipe) {
  const made = element(
    "div",
    {},
    notice(
      row(
        text,
        context.mayEdit && button(verb, () => made.replaceChildren(index(recipe)), "small"),
      ),
    ),
  );
  return running.get(keyOf(recipe)) ?? made;
}

/**
 * What to say of a set that is behind the thesaurus or its corpus. An editor's default set is refreshed unasked;
 * another may have been kept for comparison.
 */
export function upkeep(set) {
  if (running.has(set?.name)) return running.get(set.name);
  if (!set?.out_of_date) return "";
  const attempt = `${set.name} ${context.thesaurusInfo.revision} ${set.documents_not_covered}`;
  if (context.mayEdit && set.default && !tried.has(attempt)) {
    tried.add(attempt);
    return index(set.recipe);
  }
  return offer(
    set.documents_not_covered
      ? `The figures leave out ${counted(set.documents_not_covered, "new or changed document")}.`
      : "The thesaurus has changed since these documents were indexed.",
    "Bring up to date",
    set.recipe,
  );
}

/** The offer to index a corpus that has no set for this thesaurus. */
export function firstIndexing() {
  const { corpus, thesaurus } = context;
  const recipe = { corpus, thesaurus, next_free_name: true };
  return offer(
    `The documents of ${corpus} have not been indexed with ${thesaurus}.`,
    "Index them",
    recipe,
  );
}
