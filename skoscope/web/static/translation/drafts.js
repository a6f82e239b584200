// What was typed and not saved yet. It outlasts the page, in this browser.
import { context } from "../frame/context.js";

/** A draft is `{ label, fields }`, and each field `{ was, text }`: what it held, and what was typed. */
export function draftsFor(target, onChange) {
  const prefix = `skoscope-translation ${JSON.stringify([context.me.name, context.thesaurus, target])} `;
  const get = (uri) => JSON.parse(localStorage.getItem(prefix + uri)) ?? { fields: {} };
  const put = ({ uri, label }, fields) => {
    if (Object.keys(fields).length) localStorage.setItem(prefix + uri, JSON.stringify({ label, fields }));
    else localStorage.removeItem(prefix + uri);
    onChange();
  };
  const uris = () =>
    Object.keys(localStorage)
      .filter((key) => key.startsWith(prefix))
      .map((key) => key.slice(prefix.length))
      .sort();
  return { get, put, uris };
}
