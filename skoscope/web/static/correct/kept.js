// What this browser remembers of a cataloguer's work on one corpus.
import { context } from "../frame/context.js";

/** Drafts and choices outlast the page. The trail of documents seen belongs to this tab. */
export function kept() {
  const prefix = `skoscope-correct ${JSON.stringify([context.me.name, context.thesaurus, context.corpus])} `;
  const read = (storage, key) => JSON.parse(storage.getItem(prefix + key));
  const write = (storage, key, value) =>
    value ? storage.setItem(prefix + key, JSON.stringify(value)) : storage.removeItem(prefix + key);
  const drafts = `${prefix}draft `;
  return {
    get choices() {
      return read(localStorage, "choices") ?? {};
    },
    set choices(value) {
      write(localStorage, "choices", value);
    },
    get trail() {
      return read(sessionStorage, "trail") ?? { ids: [], at: -1 };
    },
    set trail(value) {
      write(sessionStorage, "trail", value);
    },
    draft: (id) => read(localStorage, `draft ${id}`),
    keepDraft: (id, draft) => write(localStorage, `draft ${id}`, draft),
    draftIds: () =>
      Object.keys(localStorage)
        .filter((key) => key.startsWith(drafts))
        .map((key) => key.slice(drafts.length))
        .sort(),
  };
}
