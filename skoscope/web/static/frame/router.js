// Addresses. The fragment names a view and its choices, as in #/map?thesaurus=stw&analysis=surprise.
import { context } from "./context.js";

export function place() {
  const [, view, query] = location.hash.match(/^#?\/?([^?]*)\??(.*)$/s);
  return { view: view || "start", params: Object.fromEntries(new URLSearchParams(query)) };
}

/**
 * The address of a view, for the chosen thesaurus, corpus and language unless `params` differ.
 * Another thesaurus does not get this one's corpus.
 */
export function href(view, params = {}) {
  const { thesaurus, language } = context;
  const stays = (params.thesaurus ?? thesaurus) === thesaurus;
  const corpus = stays ? (context.corpus ?? context.corpusAsked) : null;
  const all = Object.entries({ thesaurus, corpus, language, ...params });
  const query = new URLSearchParams(
    all.filter(([, value]) => (value ?? "") !== "" && value !== false),
  );
  return `#/${view}${query.size ? `?${query}` : ""}`;
}

/** This view's address, with some of its choices changed. Null removes one. */
export function hrefWith(changes) {
  const { view, params } = place();
  return href(view, { ...params, ...changes });
}

/** This page's address as the choice `from`, by which another page leads back to it. */
export const here = () => ({ from: location.hash.replace(/^#?\/?/, "") });

/** The address that `here` gave, with its view's name. */
export const origin = ({ from }) => from && { href: `#/${from}`, view: from.split("?")[0] };

export function go(view, params) {
  location.hash = href(view, params);
}

/** With `replace`, the step is left out of the browser's history. */
export function change(changes, { replace = false } = {}) {
  if (replace) location.replace(hrefWith(changes));
  else location.hash = hrefWith(changes);
}

/** Reads the workspace again and draws the view afresh. */
export async function refresh() {
  const work = [];
  dispatchEvent(new CustomEvent("workspacechange", { detail: work }));
  await Promise.all(work);
}
