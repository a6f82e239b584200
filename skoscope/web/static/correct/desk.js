// Going through the documents: the keys, saving, and the way forward and back.
import { get, post } from "../frame/api.js";
import { context, ofCorpus } from "../frame/context.js";
import { button, card, element, empty, failure, notice, row, toast } from "../frame/parts.js";
import { hrefWith } from "../frame/router.js";
import { otherDocuments, tally, unsavedElsewhere } from "./overview.js";
import { sheet } from "./sheet.js";

const PAGE = 100;
const KEY_NAMES = { ArrowUp: "↑", ArrowDown: "↓" };

const kbd = (key) => element("kbd", {}, KEY_NAMES[key] ?? key.replace(/^./, (letter) => letter.toUpperCase()));

export function desk({ model, order, store, signal }) {
  const { thesaurus, language, mayCorrect } = context;
  const route = (rest = "") => ofCorpus(`/corrections${rest}`);
  const [counts, unsaved, pane, outcome] = ["tally", "", "", "outcome"].map((className) => element("div", { className }));
  const actions = row();
  let [shown, busy] = [null, false];

  /** Each is [key, what it does, the function, whether it can be done now]. */
  const listKeys = [
    ["ArrowUp", "", () => shown.move(-1), () => shown],
    ["ArrowDown", "move", () => shown.move(1), () => shown],
    ["a", "accept", () => shown.decide("yes"), deciding],
    ["r", "reject", () => shown.decide("no"), deciding],
    ["u", "clear the decision", () => shown.decide(), deciding],
    ["n", "add a concept", () => shown.input.focus(), deciding],
  ];
  const buttonKeys = [
    ["Enter", "Save and next", save, () => deciding() && !shown.inConflict],
    ["m", "Save mine instead", save, () => deciding() && shown.inConflict],
    ["s", "Skip", next, () => shown],
    ["b", "Back", () => goTo(store.trail.at - 1), () => store.trail.at > 0],
    ["x", "Reject the rest", () => shown.rejectRest(), deciding],
    ["d", "Discard my changes", discard, () => shown && store.draft(shown.found.document_id)],
    ["z", "Take back", takeBack, () => deciding() && shown.found.correction && !shown.isChanged() && !shown.inConflict],
  ];

  function deciding() {
    return shown && mayCorrect;
  }

  /** One step at a time, so that no key falls on a document that is not in sight yet. */
  async function run(step) {
    if (busy) return;
    outcome.replaceChildren();
    try {
      const work = step();
      if (work instanceof Promise) {
        busy = pane.ariaBusy = true;
        await work;
      }
    } catch (error) {
      if (error.name !== "AbortError") outcome.replaceChildren(failure(error));
    }
    busy = pane.ariaBusy = false;
  }

  function drawActions() {
    const offered = ([key, text, step]) =>
      button([text, kbd(key)], () => (shown?.list.focus({ preventScroll: true }), run(step)), step === save ? "primary" : "");
    actions.replaceChildren(...buttonKeys.filter(([, , , possible]) => possible()).map(offered));
    const others = store.draftIds().filter((id) => id !== shown?.found.document_id);
    unsaved.replaceChildren(unsavedElsewhere(others, visit));
  }

  function keyLegend() {
    const keys = listKeys.filter(([, , , possible]) => possible());
    const entries = keys.map(([key, text]) => element("span", {}, kbd(key), text && ` ${text}`));
    return element("p", { className: "keys" }, entries, mayCorrect && element("span", {}, kbd("Esc"), " leave the field"));
  }

  async function open(id) {
    const found = await get(route("/document"), { id, model, language, thesaurus }, signal);
    shown = await sheet(found, store, drawActions);
    signal.throwIfAborted();
    const decisions = card(null, element("h2", {}, "Concepts"), shown.concepts);
    pane.replaceChildren(
      element("div", { className: "sheet" }, card(null, shown.document), decisions),
      element("div", { className: "action-bar" }, outcome, actions, keyLegend()),
    );
    history.replaceState(null, "", hrefWith({ document: id }));
    drawActions();
    shown.list.focus({ preventScroll: true });
    if (pane.getBoundingClientRect().top < 0) pane.scrollIntoView();
  }

  /** A document that has been removed leaves the trail. */
  async function goTo(at) {
    const { ids, at: from } = store.trail;
    try {
      await open(ids[at]);
    } catch (error) {
      if (error.status !== 404 || !error.detail.includes("no document")) throw error;
      store.keepDraft(ids[at], null);
      store.trail = { ids: ids.toSpliced(at, 1), at: at <= from ? from - 1 : from };
      toast(`The document ${ids[at]} is not in the corpus any more.`);
      return at < from ? drawActions() : next();
    }
    store.trail = { ids, at };
    drawActions();
  }

  async function openAnother(id) {
    await open(id);
    const ids = [...store.trail.ids.filter((each) => each !== id), id];
    store.trail = { ids, at: ids.length - 1 };
    drawActions();
  }

  function visit(id) {
    return run(() => openAnother(id));
  }

  async function queue(offset = 0) {
    const found = await get(route("/queue"), { model, order, thesaurus, offset, limit: PAGE }, signal);
    counts.replaceChildren(...tally(found));
    return found;
  }

  async function next() {
    const { ids, at } = store.trail;
    let waiting = await queue();
    if (at + 1 < ids.length) return goTo(at + 1);
    const seen = new Set(ids);
    for (; waiting.items.length; waiting = await queue(waiting.offset + PAGE)) {
      const unseen = waiting.items.find(({ document_id: id }) => !seen.has(id));
      if (unseen) return openAnother(unseen.document_id);
    }
    finish(waiting.total);
  }

  function finish(skipped) {
    const again = () => run(() => ((store.trail = null), next()));
    shown = null;
    store.trail = { ids: store.trail.ids, at: store.trail.ids.length };
    const end = skipped
      ? empty("You have seen every document", "Those that you skipped still wait.", button("Go through them again", again, "primary"))
      : empty("Every document is corrected", "They form an annotation set, for evaluation, training and export.");
    pane.replaceChildren(card(null, end, outcome, actions));
    history.replaceState(null, "", hrefWith({ document: null }));
    drawActions();
    end.querySelector("button")?.focus();
  }

  async function save() {
    const { document_id, version, correction } = shown.found;
    const say = (text) => outcome.replaceChildren(Object.assign(notice(text), { role: "alert" }));
    if (shown.input.value.trim()) {
      shown.input.focus();
      return say("You have typed a concept and not chosen it. Choose it from the list, or empty the field.");
    }
    if (!shown.verdicts().length && shown.list.children.length)
      return say("Nothing is decided yet. Accept or reject a concept, or skip the document.");
    if (shown.isChanged() || !correction?.in_use) {
      try {
        await post(route(), { document_id, based_on: version, ...shown.decisions() }, { query: { thesaurus } });
      } catch (error) {
        if (error.status !== 409) throw error;
        shown.keep({ always: true });
        await open(document_id);
        if (shown.inConflict) return;
        throw error;
      }
    }
    store.keepDraft(document_id, null);
    await next().catch(async (error) => {
      await open(document_id).catch(() => {}); // so that it shows as saved
      throw error;
    });
  }

  function discard() {
    store.keepDraft(shown.found.document_id, null);
    return open(shown.found.document_id);
  }

  async function takeBack() {
    const { document_id, version } = shown.found;
    const { action } = await post(route("/undo"), { document_id, based_on: version }, { query: { thesaurus } });
    await Promise.all([discard(), queue()]);
    toast(action === "restored" ? "The decisions before it count again." : "The document has no correction any more.");
  }

  function onKey(event) {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
    if (target.closest("input, select, textarea, dialog")) return;
    if (key === "Enter" && target.closest("a, button, summary")) return;
    if (key.startsWith("Arrow") && target.matches(".text")) return;
    const wanted = key.length === 1 ? key.toLowerCase() : key;
    const [, , step] = [...listKeys, ...buttonKeys].find(([own, , , possible]) => own === wanted && possible()) ?? [];
    if (!step) return;
    event.preventDefault();
    if (!event.repeat || key.startsWith("Arrow")) run(step);
  }
  document.addEventListener("keydown", onKey, { signal });

  async function start(id) {
    const { ids, at } = store.trail;
    if (!id && !ids[at]) return next();
    await queue();
    if (!id || ids.includes(id)) return goTo(id ? ids.indexOf(id) : at);
    await openAnother(id);
  }

  pane.append(outcome);
  return {
    made: element("div", { className: "correct stack" }, counts, pane, unsaved, otherDocuments(visit)),
    start: (id) => run(() => start(id)),
  };
}
