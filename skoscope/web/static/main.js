// The workbench's entry point: shows the view that the address names.
import { keepToken, setVisiting } from "./frame/api.js";
import { watchConnection } from "./frame/connection.js";
import { choose, context, loadWorkspace } from "./frame/context.js";
import { watchWorkspace } from "./frame/freshness.js";
import { showHeader } from "./frame/header.js";
import { Missing, missingCorpusNotice } from "./frame/missing.js";
import { button, empty, failure, link, toast } from "./frame/parts.js";
import { here, href, place } from "./frame/router.js";
import { handOver, isAwaited } from "./frame/typed.js";
import { VIEWS } from "./frame/views.js";

const PATIENCE = 400;

const main = document.querySelector("main");
let shown;
let outdated;
let turn = 0;

const moduleOf = (name) => import(`./views/${name}.js`);

/** What stands in a view's way, or nothing. */
function obstacle({ needs = [] }) {
  const start = link("Go to Start", href("start"), "button primary");
  if (needs.includes("token") && !context.mayReadPrivate) {
    return empty(
      "This is not public",
      "Sign in to see it.",
      link("Sign in", href("sign-in", here()), "button primary"),
    );
  }
  if (needs.includes("thesaurus") && !context.thesaurus) {
    return empty(
      "There is no such thesaurus here",
      "Start shows what this workspace holds.",
      start,
    );
  }
  if (needs.includes("corpus") && context.missingCorpus) {
    const advice = "Choose a corpus above. Start shows what this workspace holds.";
    return empty(`There is no corpus “${context.missingCorpus}” here`, advice, start);
  }
  if (needs.includes("corpus") && !context.corpus) {
    return empty("This needs documents", "Choose a corpus above, or add one at Start.", start);
  }
}

async function render(name, params, { page, leaving: { signal } }) {
  const view = Object.hasOwn(VIEWS, name) && VIEWS[name];
  const stop = view ? obstacle(view) : empty("There is no such page", "Choose a view above.");
  if (stop) return page.append(stop);
  if (view.needs) page.append(missingCorpusNotice());
  const module = await moduleOf(name);
  if (!signal.aborted) return module.default(page, { params, signal });
}

/** The workspace is read again for each new view, so that changes made elsewhere show. */
async function show({ afresh = false } = {}) {
  const mine = ++turn;
  const { view, params: { token, ...params } } = place();
  if (token) {
    setVisiting(false);
    keepToken(token, { allTabs: true });
    history.replaceState(null, "", href(view, params));
    outdated = true;
  }
  outdated ||= afresh || view !== shown?.name;
  if (outdated) await Promise.all([loadWorkspace(), Object.hasOwn(VIEWS, view) && moduleOf(view)]);
  if (mine !== turn) return;
  [afresh, outdated] = [outdated, false];
  const name = context.me.may_read ? view : "sign-in";
  choose(params);
  const address = href(view, params); // With the choices that were implied, so that Back finds them.
  if (address !== location.hash) history.replaceState(null, "", address);
  showHeader(name);
  const key = JSON.stringify([name, context.thesaurus, context.corpus, context.missingCorpus, context.language]);
  const same = key === shown?.key;
  const updated = Boolean(same && shown.update && !afresh) && shown.update(params);
  if (updated !== false) return updated; // With false, a view asks to be drawn anew.

  const before = shown;
  const [top, focus] = [scrollY, document.activeElement.name];
  before?.leaving.abort();
  const now = (shown = {
    key,
    name,
    leaving: new AbortController(),
    page: document.createElement("div"),
  });
  now.page.className = `view view-${name}`;
  now.page.ariaBusy = true;
  document.title = `${VIEWS[name]?.title ?? "Not found"} · Skoscope`;
  // A view that is drawn again stays in sight for a moment, so that the page does not blink.
  let former = name === before?.name && main.firstElementChild;
  const swap = () => [...main.children].forEach((page) => page === now.page || page.remove());
  const reveal = () => {
    if (now === shown) former ? handOver(former, now.page, swap) : swap();
    former = null;
  };
  main.append(now.page);
  if (same) setTimeout(() => former && !isAwaited(former, now.page) && reveal(), PATIENCE);
  else swap();
  try {
    const update = await render(name, params, now);
    if (typeof update === "function") now.update = update;
  } catch (error) {
    if (error instanceof Missing) now.page.replaceChildren(error.page);
    else if (!now.leaving.signal.aborted) now.page.append(failure(error));
  }
  now.page.ariaBusy = false;
  reveal();
  if (now !== shown || !before) return;
  scrollTo(0, same ? top : 0);
  if (document.activeElement !== document.body) return;
  const control = focus && now.page.querySelector(`[name="${CSS.escape(focus)}"]`);
  (control || main).focus({ preventScroll: true });
}

function showOrExplain(options) {
  return show(options).catch((error) => {
    if (error.name === "AbortError") return;
    shown?.leaving.abort();
    if (error.status === 0 && shown?.name === place().view) {
      shown.update = undefined;
      return shown.page.prepend(failure(error)); // What was typed there stays.
    }
    shown = undefined;
    if (error instanceof Missing) return main.replaceChildren(error.page);
    main.replaceChildren(
      failure(error),
      button("Try again", () => showOrExplain()),
    );
  });
}

document.querySelector(".skip").onclick = () => main.focus();
addEventListener("unhandledrejection", (event) => {
  if (event.reason?.name !== "AbortError") toast(event.reason.message, { kind: "error" });
  if (["AbortError", "Problem"].includes(event.reason?.name)) event.preventDefault();
});
addEventListener("workspacechange", (event) => event.detail.push(showOrExplain({ afresh: true })));
addEventListener("hashchange", () => showOrExplain());
watchWorkspace();
watchConnection();
showOrExplain();
