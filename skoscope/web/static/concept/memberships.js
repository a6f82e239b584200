// The schemes and collections that a concept is in.
import { getAll } from "../frame/api.js";
import { context, ofThesaurus } from "../frame/context.js";
import { mayOffer } from "../frame/edits.js";
import { field, select } from "../frame/forms.js";
import { button, later, toast } from "../frame/parts.js";
import { openDialog, signButton } from "../schemes/dialog.js";
import { memberLink } from "../schemes/members.js";
import { line, listOf, section, tag } from "./lines.js";

const editOf = (concept, { uri, kind }, joining) =>
  kind === "scheme"
    ? { edit: joining ? "add-to-scheme" : "remove-from-scheme", concept: concept.uri, scheme: uri }
    : { edit: joining ? "add-member" : "remove-member", collection: uri, member: concept.uri };

async function join(concept, held) {
  const read = async (kind) =>
    (await getAll(ofThesaurus(`/${kind}s`), { language: context.language })).map((one) => ({ ...one, kind }));
  const all = (await Promise.all(["collection", "scheme"].map(read))).flat();
  const open = all.filter(({ uri }) => uri !== concept.uri && !held.some((one) => one.uri === uri));
  if (!open.length) return toast("There is no other scheme or collection. Make one under Schemes.");
  const name = ({ notation, label, kind }) => `${notation ?? ""} ${label}${kind === "scheme" ? " (scheme)" : ""}`.trim();
  const options = open.map((one, place) => [place, name(one)]);
  openDialog({
    title: "Add to a scheme or group",
    subject: concept.label,
    parts: field("Scheme or group", select("place", options)),
    editsOf: ({ place }) => editOf(concept, open[place], true),
    done: "The concept is added.",
  });
}

/** `asked` promises the answer of /memberships. */
export function membershipsOf(concept, asked) {
  const editable = mayOffer({ edit: "add-member" });
  const leave = (holder) =>
    openDialog({
      title: `Take it out of ${holder.label}`,
      subject: concept.label,
      editsOf: () => editOf(concept, holder, false),
      done: "The concept is taken out.",
    });
  const entry = (holder) =>
    line(
      [memberLink(holder), holder.kind === "scheme" && tag("scheme")],
      editable && signButton("×", `Take it out of ${holder.label}`, () => leave(holder), "remove"),
    );
  return section(
    "Schemes and groups",
    later(asked.then(({ items }) => listOf(items, entry))),
    editable && button("Add", async () => join(concept, (await asked).items), "quiet small"),
  );
}
