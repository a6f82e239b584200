// The thesaurus's concept schemes and collections, to see and to edit.
import { line, listOf, none, section } from "../concept/lines.js";
import { get, getAll } from "../frame/api.js";
import { context, ofThesaurus } from "../frame/context.js";
import { mayOffer } from "../frame/edits.js";
import { checkbox, field, input } from "../frame/forms.js";
import { button, card, counted, element, empty, formatNumber, heading, link, row, styles, webLink } from "../frame/parts.js";
import { change, hrefWith } from "../frame/router.js";
import { region } from "../results/region.js";
import { languageField, openDialog } from "../schemes/dialog.js";
import { memberLink, membersOf } from "../schemes/members.js";
import { metadataOf } from "../schemes/metadata.js";

const MOST_LISTED = 300;

function create(kind) {
  openDialog({
    title: `New ${kind}`,
    parts: [
      field("Label", input("label", { required: true })),
      languageField(),
      kind === "collection" && checkbox("ordered", "Keep its members in an order", false),
      field("URI (optional)", input("uri"), "Without one, it is made from the label."),
    ],
    editsOf: ({ label, language, ordered, uri }) => ({
      edit: `create-${kind}`,
      label,
      language,
      ...(ordered && { ordered: true }),
      ...(uri.trim() && { uri: uri.trim() }),
    }),
    done: `The ${kind} is added.`,
    onSaved: ({ created }) => change({ uri: created[0].uri }),
  });
}

function titleOf(kind, { uri, label }, summary) {
  const rename = () =>
    openDialog({
      title: `Rename the ${kind}`,
      parts: [field("Label", input("text", { required: true, value: label })), languageField()],
      editsOf: (values) => ({ edit: `rename-${kind}`, [kind]: uri, ...values }),
      done: `The ${kind} is renamed.`,
    });
  const remove = () =>
    openDialog({
      title: `Delete the ${kind}`,
      subject: label,
      parts: element("p", { className: "muted" }, kind === "scheme" ? "It must have no concepts." : "Its members stay in the thesaurus."),
      editsOf: () => ({ edit: `delete-${kind}`, [kind]: uri }),
      done: `The ${kind} is deleted.`,
    });
  const actions = mayOffer({ edit: `rename-${kind}` }) && row(button("Rename", rename, "small"), button("Delete", remove, "small"));
  return [
    element("header", {}, element("h2", {}, label), actions),
    element("p", { className: "uri" }, webLink(uri)),
    element("p", { className: "muted" }, summary),
  ];
}

function schemeCard(scheme) {
  const summary = `A concept scheme with ${counted(scheme.concepts, "concept")}, ${formatNumber(scheme.top_concepts)} at the top. A concept joins or leaves it on its own page.`;
  return card(null, titleOf("scheme", scheme, summary), metadataOf(scheme));
}

function collectionCard(collection, all) {
  const summary = `${collection.ordered ? "An ordered" : "A"} collection with ${counted(collection.size, "member")}.`;
  return card(
    null,
    titleOf("collection", collection, summary),
    membersOf(collection, all),
    collection.within.length > 0 && section("Within", listOf(collection.within, (other) => line(memberLink(other)))),
    metadataOf(collection),
  );
}

/** The list at the side. `mark(uri)` shows which one is open. */
function indexOf(schemes, collections) {
  let open;
  const item = ({ uri, label, notation, size, concepts }) => {
    const name = element("span", {}, notation && `${notation} `, label);
    const made = link([name, element("small", {}, formatNumber(size ?? concepts))], hrefWith({ uri }));
    return Object.assign(made, { name: uri, ariaCurrent: uri === open || null });
  };
  const search = input("filter", { type: "search", placeholder: "Find a collection", ariaLabel: "Find a collection" });
  const [first, second] = [element("div", { className: "index" }), element("div", { className: "index long" })];
  function draw() {
    const wanted = search.value.trim().toLowerCase();
    const found = collections.filter(({ label, notation }) => `${notation} ${label}`.toLowerCase().includes(wanted));
    const more = found.length > MOST_LISTED && `${formatNumber(found.length - MOST_LISTED)} more. Type a part of the label.`;
    first.replaceChildren(...schemes.map(item), schemes.length ? "" : none("None"));
    second.replaceChildren(...found.slice(0, MOST_LISTED).map(item), none(found.length ? more || "" : "None"));
  }
  search.oninput = draw;
  const made = element(
    "nav",
    { className: "card", ariaLabel: "Schemes and collections" },
    element("h2", {}, "Schemes"),
    first,
    element("h2", {}, "Collections and groups"),
    collections.length > 12 && search,
    second,
  );
  function mark(uri) {
    const drawn = first.hasChildNodes();
    open = uri;
    if (!drawn) draw();
    for (const each of made.querySelectorAll("a")) each.ariaCurrent = each.name === uri || null;
  }
  return Object.assign(made, { mark });
}

export default async function show(page, { params, signal }) {
  const query = { language: context.language };
  const [schemes, collections] = await Promise.all([
    getAll(ofThesaurus("/schemes"), query, signal),
    getAll(ofThesaurus("/collections"), query, signal),
    ...["results", "concept", "schemes"].map(styles),
  ]);
  const [all, index] = [[...schemes, ...collections], indexOf(schemes, collections)];
  const details = region(async ({ uri }, signal) => {
    const chosen = all.find((one) => one.uri === uri);
    if (!chosen && all.length)
      return empty("There is no such scheme or collection here", "It may have been removed. Choose one from the list.");
    if (!chosen) return empty("No scheme or collection yet", "A scheme describes the thesaurus. A collection gathers concepts.");
    if (schemes.includes(chosen)) return schemeCard(chosen);
    return collectionCard(await get(ofThesaurus("/collection"), { collection: uri, ...query }, signal), collections);
  }, signal);
  const adding = (kind) => mayOffer({ edit: `create-${kind}` }) && button(`New ${kind}`, () => create(kind));
  page.append(
    heading("Schemes and groups", "What the thesaurus says of itself, and how it gathers its concepts.", adding("scheme"), adding("collection")),
    element("div", { className: "indexed" }, index, details),
  );
  function update(choices) {
    const uri = choices.uri ?? all[0]?.uri;
    index.mark(uri);
    return details.show({ uri });
  }
  await update(params);
  return update;
}
