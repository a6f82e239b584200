// A collection's members, and their order.
import { line, listOf, section, tag } from "../concept/lines.js";
import { conceptLink, conceptPicker } from "../frame/concepts.js";
import { mayOffer, saveEdits } from "../frame/edits.js";
import { field, select } from "../frame/forms.js";
import { button, element, link } from "../frame/parts.js";
import { href, refresh } from "../frame/router.js";
import { openDialog, signButton } from "./dialog.js";

/** A link to a concept, a collection or a scheme. */
export const memberLink = ({ uri, label, kind }) =>
  kind === "concept" ? conceptLink({ uri, label }) : link(label, href("schemes", { uri }));

function addConcept({ uri, label }) {
  let member = "";
  const picker = conceptPicker({ label: "Concept", keep: true, onPick: (concept) => (member = concept.uri) });
  picker.oninput = ({ target }) => (member = target.value.trim());
  picker.querySelector("input").required = true;
  openDialog({
    title: "Add a member",
    subject: label,
    parts: field("Concept", picker),
    editsOf: () => ({ edit: "add-member", collection: uri, member }),
    done: "The member is added.",
  });
}

function addCollection({ uri, label }, others) {
  openDialog({
    title: "Add a collection as a member",
    subject: label,
    parts: field("Collection", select("member", others.map((other) => [other.uri, other.label]))),
    editsOf: ({ member }) => ({ edit: "add-member", collection: uri, member }),
    done: "The member is added.",
  });
}

/** `collections` are all that the thesaurus has. */
export function membersOf(collection, collections) {
  const { uri, label, members, ordered } = collection;
  const editable = mayOffer({ edit: "add-member" });
  const others = collections.filter((other) => other.uri !== uri && !members.some((m) => m.uri === other.uri));

  /** The member at `place` changes places with the one before it. The focus stays on the button. */
  const swap = (sign, name, place) => {
    const edit = { edit: "add-member", collection: uri, member: members[place]?.uri, before: members[place - 1]?.uri };
    const after = async () => {
      await refresh();
      document.querySelector(`[name="${CSS.escape(name)}"]`)?.focus();
    };
    const reason = `Put ${members[place]?.label} before ${members[place - 1]?.label} in ${label}`;
    const made = signButton(sign, name, () => saveEdits([edit], { reason, message: "The order is changed.", after }));
    return Object.assign(made, { disabled: !edit.member || !edit.before });
  };
  const remove = (member) =>
    openDialog({
      title: `Take ${member.label} out`,
      subject: label,
      editsOf: () => ({ edit: "remove-member", collection: uri, member: member.uri }),
      done: "The member is taken out.",
    });
  const entry = ([place, member]) =>
    line(
      [ordered && element("small", {}, `${place + 1}. `), memberLink(member), member.kind !== "concept" && tag(member.kind)],
      editable && ordered && [swap("↑", `Move ${member.label} up`, place), swap("↓", `Move ${member.label} down`, place + 1)],
      editable && signButton("×", `Take ${member.label} out`, () => remove(member), "remove"),
    );
  const order = () =>
    openDialog({
      title: "Keep the members in an order",
      subject: label,
      parts: element("p", { className: "muted" }, "They start in the order of the alphabet. Then you can move each one."),
      editsOf: () => ({ edit: "order-members", collection: uri }),
      done: "The collection is ordered.",
    });
  return section(
    "Members",
    listOf([...members.entries()], entry, ordered ? 500 : 30),
    editable && !ordered && button("Order", order, "quiet small"),
    editable && others.length > 0 && button("Add a collection", () => addCollection(collection, others), "quiet small"),
    editable && button("Add a concept", () => addConcept(collection), "quiet small"),
  );
}
