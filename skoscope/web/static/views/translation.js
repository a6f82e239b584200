// Two languages side by side, and what is left to translate.
import { get, getAll, Problem } from "../frame/api.js";
import { conceptPicker, readConcept } from "../frame/concepts.js";
import { context, ofThesaurus } from "../frame/context.js";
import { mayOffer } from "../frame/edits.js";
import { field, select } from "../frame/forms.js";
import { languageField } from "../frame/languages.js";
import { button, counted, element, empty, failure, formatNumber, heading, languageName, link, notice, row, styles } from "../frame/parts.js";
import { change, hrefWith } from "../frame/router.js";
import { draftsFor } from "../translation/drafts.js";
import { progressOf } from "../translation/progress.js";
import { translationRow } from "../translation/row.js";

const PAGE = 25;
const UNSAVED = "unsaved";
const STATES = [
  ["missing", "No preferred label"],
  ["missing-notes", "Notes missing"],
  ["changed", "Source changed"],
  ["all", "All concepts"],
  [UNSAVED, "Typed, not saved"],
];
const KEYS =
  "Enter saves a concept and goes to the next. Tab goes to the next field. Shift+Enter starts a new line, one for each synonym. " +
  "Ctrl+Enter also says that a translation with a changed source is still right.";

const codeOf = (tag) => tag?.split(/[-_]/)[0];
const choose = (changes) => change({ offset: null, ...changes });

function languagesOf(params) {
  const known = context.thesaurusInfo.languages;
  const wanted = params.target ?? context.ownLanguages?.[0];
  const source = [params.source, ...known].find((tag) => known.includes(tag) && tag !== codeOf(wanted));
  return { source, target: wanted ?? known.find((tag) => tag !== source) };
}

function controlsOf({ source, target }, state, branch) {
  const known = context.thesaurusInfo.languages;
  const targets = [...known, ...(context.ownLanguages ?? []), target ?? []].flat().filter((tag) => tag !== source);
  const from = (tag) => choose({ source: tag, target: tag === codeOf(target) ? source : target });
  const picker = conceptPicker({ label: "The whole thesaurus", value: branch?.label, keep: true, onPick: ({ uri }) => choose({ branch: uri }) });
  picker.querySelector("input").ariaLabel = "Branch";
  return element(
    "div",
    { className: "controls" },
    source && field("From", select("source", known.map((tag) => [tag, languageName(tag)]), source, from)),
    languageField("Into", "target", targets, target, (tag) => choose({ target: tag }), { whenDone: true }),
    field("Show", select("state", STATES, state, (state) => choose({ state }))),
    field("Branch", picker),
    branch && button("Whole thesaurus", () => choose({ branch: null }), "quiet"),
  );
}

/** Typed text whose concept is gone can still be copied. */
function orphanOf(uri, drafts, error) {
  const { label, fields } = drafts.get(uri);
  const discard = () => {
    drafts.put({ uri }, {});
    made.remove();
  };
  const texts = Object.values(fields).map(({ text }) => element("p", {}, text));
  const made = element("section", { className: "translation" }, element("h3", {}, label), failure(error), texts, button("Discard", discard));
  return made;
}

async function listOf(languages, { state, branch, offset }, onSaved, signal) {
  const { source, target } = languages;
  const ask = (query) => get(ofThesaurus("/translations"), { source, target, ...query }, signal);
  const read = async (uri) => {
    const { items: [item], revision } = await ask({ concept: uri });
    if (item?.uri !== uri) throw new Problem(404, "This concept has been replaced by another.");
    return [item, revision];
  };
  const reminder = element("div", { className: "outcome" });
  const onPage = new Set();
  const remind = () => {
    const elsewhere = drafts.uris().filter((uri) => !onPage.has(uri)).length;
    const show = link("Show them", hrefWith({ state: UNSAVED, offset: null }));
    reminder.replaceChildren(...(elsewhere && state !== UNSAVED ? [notice(`You typed text for ${counted(elsewhere, "other concept")} and have not saved it. `, show)] : []));
  };
  const drafts = draftsFor(target, remind);

  // A finished concept leaves the list, so the next page starts earlier by one.
  const finished = new Set();
  const next = button("Next page", () => change({ offset: offset + PAGE - finished.size }));
  const rowOf = ([item, revision]) =>
    translationRow(item, revision, {
      ...languages,
      drafts,
      read,
      onSaved({ uri, states }) {
        const stays = state === "all" || states.includes(state) || (state === UNSAVED && drafts.uris().includes(uri));
        finished[stays ? "delete" : "add"](uri);
        onSaved();
      },
      onDone(done) {
        const following = done.nextElementSibling?.querySelector("input") ?? (next.isConnected && next);
        if (!following) return;
        following.focus({ preventScroll: true });
        following.scrollIntoView({ block: "center" });
      },
    });

  let rows, total;
  if (state === UNSAVED) {
    total = drafts.uris().length;
    const uris = drafts.uris().slice(offset, offset + PAGE);
    rows = await Promise.all(uris.map((uri) => read(uri).then(rowOf, (error) => orphanOf(uri, drafts, error))));
  } else {
    const found = await ask({ state, branch, offset, limit: PAGE });
    for (const { uri } of found.items) onPage.add(uri);
    [rows, total] = [found.items.map((item) => rowOf([item, found.revision])), found.total];
  }
  remind();
  const previous = offset > 0 && button("Previous page", () => change({ offset: Math.max(0, Math.min(offset, total) - PAGE) }));
  if (!rows.length) return [reminder, empty("Nothing is left here", "No more concepts fit these choices.", previous || link("Show all concepts", hrefWith({ state: "all" }), "button"))];
  const range = `${formatNumber(offset + 1)} to ${formatNumber(offset + rows.length)} of ${counted(total, "concept")}`;
  const titles = [range, languageName(source ?? ""), languageName(target)];
  return [
    reminder,
    element("p", { className: "muted" }, mayOffer({ edit: "add-label", language: target }) ? KEYS : `You may read ${languageName(target)}, but not change it.`),
    element(
      "div",
      { className: "card translations" },
      element("div", { className: "pairs titles" }, titles.map((text, i) => element(i ? "b" : "small", {}, text))),
      rows,
    ),
    row(previous, offset + rows.length < total && next),
  ];
}

export default async function show(page, { params, signal }) {
  const body = element("div", { className: "stack" });
  let turn = 0;

  async function update(params) {
    const [mine, languages] = [++turn, languagesOf(params)];
    const progress = element("div");
    const count = async () => {
      const items = await getAll(ofThesaurus("/translation-progress"), { ...languages, branch: params.branch }, signal);
      progress.replaceChildren(progressOf(items, { ...languages, target: codeOf(languages.target) }));
      return items.find(({ language }) => language === codeOf(languages.target));
    };
    let state = params.state ?? "missing";
    let branch, list;
    try {
      const [own, top] = await Promise.all([count(), params.branch && readConcept(params.branch, signal)]);
      [branch, state] = [top, params.state ?? (!own || own.missing ? "missing" : own.changed ? "changed" : "all")];
      if (!params.state && languages.target && mine === turn) history.replaceState(null, "", hrefWith({ state }));
      const choices = { state, branch: params.branch, offset: Number(params.offset) || 0 };
      list = languages.target
        ? await listOf(languages, choices, count, signal)
        : empty("Choose a language to translate into", "Type its code above, such as fr for French, and press Enter.");
    } catch (error) {
      if (signal.aborted) return;
      [branch, list] = [params.branch && { label: params.branch }, failure(error)];
    }
    if (mine !== turn) return;
    const focused = body.contains(document.activeElement) && document.activeElement;
    body.replaceChildren(progress, controlsOf(languages, state, branch), ...[list].flat());
    if (!focused) return;
    const again = focused.matches("select") && body.querySelector(`select[name="${focused.name}"]`);
    (again || body.querySelector(".translation input"))?.focus();
  }

  await Promise.all([styles("translation"), update(params)]);
  page.append(heading("Translation", "Two languages side by side, and what is left to do in each."), body);
  return update;
}
