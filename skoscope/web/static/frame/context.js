// Who is here, what the workspace holds, and what of it is chosen.
import { get, getAll, hasToken, keepToken, path } from "./api.js";

export const NO_CORPUS = "-";

export const context = {
  me: { name: "", role: "anonymous", may_read: false },
  thesauri: [],
  corpora: [],
  /** Names, or null. */
  thesaurus: null,
  corpus: null,
  language: null,
  get thesaurusInfo() {
    return this.thesauri.find(({ name }) => name === this.thesaurus);
  },
  get corpusInfo() {
    return this.corpora.find(({ name }) => name === this.corpus);
  },
  get mayEdit() {
    return this.me.role === "editor";
  },
  get mayPropose() {
    return this.mayCorrect || this.me.role === "contributor";
  },
  get mayCorrect() {
    return this.mayEdit || this.me.role === "cataloguer";
  },
  /** The only languages in which this contributor may propose, or null. */
  get ownLanguages() {
    return this.me.languages?.length ? this.me.languages : null;
  },
  get mayReadPrivate() {
    return this.me.role !== "anonymous";
  },
};

/** A route under the chosen thesaurus or corpus. */
export const ofThesaurus = (rest = "") => path`/thesauri/${context.thesaurus}` + rest;
export const ofCorpus = (rest = "") => path`/corpora/${context.corpus}` + rest;

async function identity() {
  try {
    return await get("/me");
  } catch (error) {
    if (error.status !== 401 || !hasToken()) throw error;
    keepToken(null);
    return get("/me");
  }
}

export async function loadWorkspace() {
  context.me = await identity();
  const listed = (route) => (context.me.may_read ? getAll(route) : []);
  [context.thesauri, context.corpora] = await Promise.all(["/thesauri", "/corpora"].map(listed));
}

/** What the address names, else what was chosen before, else the first. */
function pick(names, asked, before) {
  if (asked) return names.includes(asked) ? asked : null;
  return [before, ...names].find((name) => names.includes(name)) ?? null;
}

export function choose(params) {
  const names = (items) => items.map(({ name }) => name);
  context.thesaurus = pick(names(context.thesauri), params.thesaurus, context.thesaurus);
  const declined = (params.corpus ?? context.corpusAsked) === NO_CORPUS;
  context.corpusAsked = declined ? NO_CORPUS : null;
  context.corpus = declined ? null : pick(names(context.corpora), params.corpus, context.corpus);
  const languages = context.thesaurusInfo?.languages ?? [];
  context.language = languages.includes(params.language) ? params.language : null;
}
