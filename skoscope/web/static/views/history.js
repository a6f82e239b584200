// The revisions of a thesaurus, with undo and releases.
import { get, post } from "../frame/api.js";
import { conceptPicker } from "../frame/concepts.js";
import { context, ofThesaurus } from "../frame/context.js";
import { field, form, input } from "../frame/forms.js";
import {
  button,
  counted,
  dialog,
  element,
  empty,
  formatDate,
  heading,
  link,
  row,
  styles,
  toast,
} from "../frame/parts.js";
import { change, href, hrefWith, refresh } from "../frame/router.js";
import { plainWords } from "../frame/wording.js";
import { changesTable } from "../results/changes.js";
import { numberOf, pagerToTop } from "../results/lists.js";
import { publicationNotice } from "../results/publication.js";
import { part } from "../results/region.js";
import { waitingChanges } from "../results/waiting.js";

const [LIMIT, UNFOLDED] = [20, 5];
const KINDS = { load: "Loaded", edit: "Edited", undo: "Undone", sync: "Taken in from Neo4j" };

/** A dialog whose form posts to a route of the thesaurus. */
function ask(title, children, verb, route, bodyOf, message) {
  async function submit(values) {
    const { warnings = [] } = await post(ofThesaurus(route), bodyOf(values));
    box.close();
    await refresh();
    toast([message, ...warnings.map(plainWords)].join(" "));
  }
  const box = dialog(
    title,
    form(
      children,
      verb,
      submit,
      button("Cancel", () => box.close()),
    ),
  );
}

function undo(revised) {
  const [{ revision }, [reason]] = [revised, originOf(revised)];
  const text = `“${reason}” is reversed in a new revision. Later changes stay, and you can undo the undo.`;
  const children = [element("p", {}, text), field("Reason (optional)", input("reason"))];
  ask(
    `Undo revision ${revision}?`,
    children,
    "Undo it",
    "/undo",
    (values) => ({ revision, reason: values.reason || null }),
    `Revision ${revision} is undone.`,
  );
}

function release({ revision }) {
  const text = "A release never changes and cannot be withdrawn. Readers who are not signed in see the latest release.";
  const children = [
    element("p", {}, text),
    field("Name", input("name", { required: true, maxLength: 100 }), "Such as 2.0 or Spring 2027"),
  ];
  ask(
    `Name revision ${revision} as a release`,
    children,
    "Release",
    "/releases",
    ({ name }) => ({ revision, name: name.trim() }),
    "Released.",
  );
}

function changesOf({ changes, summary }) {
  if (!changes.length) return element("p", { className: "muted" }, `${summary}.`);
  if (changes.length <= UNFOLDED) return changesTable(changes);
  return element("details", {}, element("summary", {}, counted(changes.length, "change")), changesTable(changes));
}

/** The reason without its note on the proposal, and who made the revision. */
function originOf({ kind, author, reason, proposal, reviewer }) {
  if (!proposal) return [reason, `${KINDS[kind]} by ${author}`];
  const at = reason.lastIndexOf(` (proposal ${proposal} by `);
  if (at < 0) {
    // Mappings that were accepted together.
    const [, what = reason, by = author] = reason.match(/^(.*) \(proposed by (.*), accepted by .*\)$/s) ?? [];
    const all = link("Proposed", href("review", { source: "alignment", state: "accepted" }));
    return [what, [all, ` by ${by}, accepted by ${reviewer}`]];
  }
  const verdict = reason.endsWith(` with changes by ${reviewer})`) ? "accepted with changes" : "accepted";
  const source = link(`Proposal ${proposal}`, href("review", { proposal }));
  return [reason.slice(0, at), [source, ` by ${author}, ${verdict} by ${reviewer}`]];
}

function entry(revised) {
  const { revision, time, releases, undone_in: undone } = revised;
  const [reason, origin] = originOf(revised);
  const sides = { first: `${context.thesaurus}@${revision - 1}`, second: `${context.thesaurus}@${revision}` };
  const actions = row(
    revision > 1 && link("Compare with the one before", href("compare", sides), "button quiet small"),
    context.mayEdit && button("Name as a release", () => release(revised), "small"),
    context.mayEdit && revision > 1 && !undone && button("Undo", () => undo(revised), "small"),
  );
  const badges = releases.map((name) => element("span", { className: "badge good" }, `Release ${name}`));
  if (undone) badges.push(element("span", { className: "badge" }, `Undone in revision ${undone}`));
  const facts = element("small", {}, `Revision ${revision} · `, origin, ` · ${formatDate(time)}`);
  const title = element("div", {}, row(element("h2", {}, undone ? element("s", {}, reason) : reason), badges), facts);
  return element(
    "li",
    { className: "card", ariaLabel: `Revision ${revision}` },
    element("header", {}, title, actions),
    changesOf(revised),
  );
}

export default async function show(page, { params: { concept, label, offset }, signal }) {
  await styles("results");
  const onPick = (found) => change({ concept: found.uri, label: found.label, offset: null });
  page.append(
    heading("History", "Every change to the thesaurus is kept as a revision, and can be undone."),
    row(
      conceptPicker({ label: "Changes to one concept", onPick, value: label ?? concept }),
      concept && link("Show all changes", hrefWith({ concept: null, label: null, offset: null }), "button quiet"),
    ),
  );
  for (const notice of [publicationNotice, waitingChanges]) page.append(part(() => notice(signal), signal, ""));
  const query = { concept, offset: numberOf(offset), limit: LIMIT, language: context.language };
  const found = await get(ofThesaurus("/history"), query, signal);
  const list = element("ol", { className: "revisions stack" }, found.items.map(entry));
  page.append(found.items.length ? list : empty("There are no earlier revisions"), pagerToTop(found, LIMIT));
}
