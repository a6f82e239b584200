// An address may name what is not there. The page then says so, and never shows something else in its place.
import { context } from "./context.js";
import { empty, link, notice } from "./parts.js";
import { hrefWith } from "./router.js";

/** `key` is the choice in the address that names it. */
export class Missing extends Error {
  name = "Missing";

  constructor(noun, asked, key) {
    super(`There is no ${noun} “${asked}” here`);
    this.key = key;
  }

  get page() {
    const advice = "It may have been removed, or it may belong to another thesaurus or corpus.";
    return empty(this.message, advice, link("Show the page without it", hrefWith({ [this.key]: null }), "button primary"));
  }
}

/** The item with the name that the address gives, or nothing if it gives none. */
export function named(items, asked, noun, key, namesOf = ({ name }) => [name]) {
  if (!asked) return undefined;
  const found = items.find((item) => namesOf(item).includes(asked));
  if (!found) throw new Missing(noun, asked, key);
  return found;
}

/** For a view that can do without a corpus. */
export const missingCorpusNotice = () =>
  context.missingCorpus && context.me.may_read
    ? notice(`There is no corpus “${context.missingCorpus}” here. This page is shown without documents.`)
    : "";
