// Renaming a thesaurus.
import { path, post } from "../frame/api.js";
import { context } from "../frame/context.js";
import { field, form, input } from "../frame/forms.js";
import { button, dialog, element, toast } from "../frame/parts.js";
import { href, refresh } from "../frame/router.js";

const CONSEQUENCES =
  "Its history, releases, proposals, models and annotations stay with it, and its concepts keep their URIs. " +
  "Bookmarks and other programs that use the old name must be changed.";

/** Unsent translations, corrections and comments are kept under `["user","thesaurus"`. */
function moveDrafts(from, to) {
  const [old, fresh] = [from, to].map((name) => ` ${JSON.stringify([context.me.name, name]).slice(0, -1)}`);
  for (const storage of [localStorage, sessionStorage]) {
    for (const key of Object.keys(storage).filter((key) => key.startsWith("skoscope-") && key.includes(old))) {
      const draft = storage.getItem(key);
      storage.removeItem(key);
      storage.setItem(key.replace(old, () => fresh), draft);
    }
  }
}

export function renameThesaurus(former) {
  async function submit(values) {
    const { name } = await post(path`/thesauri/${former}/rename`, values);
    moveDrafts(former, name);
    if (context.thesaurus === former) history.replaceState(null, "", href("start", { thesaurus: name, corpus: context.corpus }));
    box.close();
    await refresh();
    toast(`The thesaurus is named ${name}.`);
  }
  const name = input("name", { value: former, required: true, maxLength: 200 });
  const cancel = button("Cancel", () => box.close());
  const box = dialog(
    `Rename ${former}`,
    element("p", { className: "muted" }, CONSEQUENCES),
    form(field("New name", name), "Rename", submit, cancel),
  );
  name.select();
}
