// The two things to compare. Each is NAME, NAME@REVISION or upload:ID, as the service names them.
import { get, getAll } from "../frame/api.js";
import { context, ofThesaurus } from "../frame/context.js";
import { field, select } from "../frame/forms.js";
import { progress, uploadAll } from "../frame/jobs.js";
import { button, element } from "../frame/parts.js";
import { change } from "../frame/router.js";

const [MOST_REVISIONS, LONGEST_REASON] = [30, 50];

const shortened = (text) => (text.length > LONGEST_REASON ? `${text.slice(0, LONGEST_REASON)}…` : text);

/** The chosen thesaurus as it is, its releases and its latest revisions, each as [name, text]. */
export async function versions(signal) {
  const { thesaurus, thesaurusInfo, mayReadPrivate } = context;
  const now = [thesaurus, `As it is now (revision ${thesaurusInfo.revision})`];
  if (!mayReadPrivate) return [now];
  const [releases, revisions] = await Promise.all([
    getAll(ofThesaurus("/releases"), {}, signal),
    get(ofThesaurus("/history"), { limit: MOST_REVISIONS }, signal),
  ]);
  const earlier = revisions.items
    .slice(1)
    .map(({ revision, reason }) => [`${thesaurus}@${revision}`, `Revision ${revision}: ${shortened(reason)}`]);
  const first = revisions.items.at(-1).revision > 1 ? [[`${thesaurus}@1`, "Revision 1"]] : [];
  return [now, ...releases.map(({ name }) => [`${thesaurus}@${name}`, `Release ${name}`]), ...earlier, ...first];
}

export async function classifications(signal) {
  const clusterings = await getAll("/clusterings", {}, signal);
  return [
    ...context.thesauri.map(({ name }) => [name, name]),
    ...clusterings.map(({ name }) => [name, `${name} (clustering)`]),
  ];
}

/** What the address says of one side, as [name, text]. An upload's file name stands beside its id. */
export function sideOf(key, params, options, usual) {
  const name = params[key];
  if (!name) return usual;
  const file = name.startsWith("upload:") && (params[`${key}_file`] ?? "An uploaded file");
  return (
    options.find(([known]) => known === name) ?? [name, file || name.replace(`${context.thesaurus}@`, "Revision ")]
  );
}

/** A choice among the options, and for an editor a file of their own. */
export function sideField(label, key, side, options, signal) {
  const all = !side ? [["", "Choose…"], ...options] : options.includes(side) ? options : [...options, side];
  const choose = (name, file) => change({ [key]: name, [`${key}_file`]: file, list: null, offset: null });
  return element(
    "div",
    { className: "side" },
    field(
      label,
      select(key, all, side?.[0], (name) => choose(name, null)),
    ),
    filePicker("A file…", `${label}: a file`, choose, signal),
  );
}

/** For an editor, a button that uploads a file. `onUpload` hears upload:ID and the file's name. */
export function filePicker(text, ariaLabel, onUpload, signal) {
  const picker = element("input", { type: "file", hidden: true, ariaLabel });
  picker.onchange = async () => {
    const [file] = picker.files;
    const bar = progress("Uploading", signal);
    picker.closest(".controls").after(bar);
    picker.value = "";
    const [id] = await uploadAll([file], bar).finally(() => bar.remove());
    onUpload(`upload:${id}`, file.name);
  };
  return context.mayEdit && [button(text, () => picker.click()), picker];
}
