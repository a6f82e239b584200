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
  /** The corpus that the address names, if there is no such corpus. */
  missingCorpus: null,
  /** The language of the labels on the map. */
  get shownLanguage() {
    return this.language ?? this.thesaurusInfo?.languages[0];
  },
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

const listed = () => Promise.all(["/thesauri", "/corpora"].map((route) => (context.me.may_read ? getAll(route) : [])));

/** Each thesaurus's revision when the workspace was read. This tab's own edits raise the one in `context`. */
let revisionsRead = [];

/** The corpora that this tab has had indexed in the background, since it last looked. */
export const indexedHere = new Set();

export async function loadWorkspace() {
  context.me = await identity();
  indexedHere.clear();
  [context.thesauri, context.corpora] = await listed();
  revisionsRead = context.thesauri.map(({ revision }) => revision);
}

/** Whether the workspace has changed in a way that this tab has not seen. */
export async function changedElsewhere() {
  const own = [...indexedHere];
  const [thesauri, corpora] = await listed();
  for (const corpus of context.corpora.filter(({ name }) => own.includes(name))) {
    corpus.version = corpora.find(({ name }) => name === corpus.name)?.version;
    indexedHere.delete(corpus.name);
  }
  const edited = context.thesauri.map(({ revision }, i) => revision !== revisionsRead[i]);
  const stateOf = (thesauri, corpora) =>
    JSON.stringify([
      thesauri.map(({ name, revision, version }, i) => [name, edited[i] ? revision : version]),
      corpora.map(({ name, version }) => [name, version]),
    ]);
  return stateOf(thesauri, corpora) !== stateOf(context.thesauri, context.corpora);
}

/** What the address names, else what was chosen before, else the first. */
function pick(names, asked, before) {
  if (asked) return names.includes(asked) ? asked : null;
  return [before, ...names].find((name) => names.includes(name)) ?? null;
}

const names = (items) => items.map(({ name }) => name);

/** The corpora that were indexed with the chosen thesaurus, or else those that were indexed with none. */
function fittingCorpora() {
  const own = context.corpora.filter(({ thesauri }) => thesauri.includes(context.thesaurus));
  return names(own.length ? own : context.corpora.filter(({ thesauri }) => !thesauri.length));
}

export function choose(params) {
  const before = context.thesaurus;
  context.thesaurus = pick(names(context.thesauri), params.thesaurus, before);
  const stays = before === context.thesaurus;
  const declined = (params.corpus ?? (stays && context.corpusAsked)) === NO_CORPUS;
  context.corpusAsked = declined ? NO_CORPUS : null;
  const isFree = params.corpus || (stays && context.corpusInfo) || !context.thesaurus;
  const possible = isFree ? names(context.corpora) : fittingCorpora();
  context.corpus = declined ? null : pick(possible, params.corpus, context.corpus);
  context.missingCorpus = (!declined && !context.corpus && params.corpus) || null;
  const languages = context.thesaurusInfo?.languages ?? [];
  context.language = languages.includes(params.language) ? params.language : null;
}
