// The header: what is chosen, the views, and who is signed in.
import { element } from "../charts/dom.js";
import { isVisiting, keepToken, setVisiting } from "./api.js";
import { conceptHref, conceptPicker } from "./concepts.js";
import { context, NO_CORPUS } from "./context.js";
import { field, select } from "./forms.js";
import { button, languageName, link } from "./parts.js";
import { change, go, here, href, place, refresh } from "./router.js";
import { GROUPS, VIEWS } from "./views.js";

const [choices, account, views, menu] = [".choices", ".account", ".views", ".menu"].map((s) =>
  document.querySelector(s),
);
let drawnFor;

// On a phone the tabs are behind a button.
menu.onclick = () => (menu.ariaExpanded = menu.ariaExpanded !== "true");
views.onclick = ({ target }) => void (target.href && (menu.ariaExpanded = false));

/** The choices in an address that hold for any thesaurus and corpus, and those that hold for any corpus. */
const OF_NEITHER = (
  "analysis log lowest cumulative stripes q reach by dialect query parameters most state order " +
  "top measure amount format"
).split(" ");
const OF_THESAURUS = (
  "uri concept path branch label written source target author proposal check without files " +
  "first second first_file second_file list under revision labels"
).split(" ");

function choosers() {
  const { thesauri, corpora, thesaurus, corpus, language, missingCorpus } = context;
  const names = (items) => items.map(({ name }) => name);
  const languages = (context.thesaurusInfo?.languages ?? []).filter(Boolean);
  const anew = (changes) => {
    const { view, params } = place();
    const staying = changes.thesaurus ? OF_NEITHER : [...OF_NEITHER, ...OF_THESAURUS];
    const kept = Object.fromEntries(Object.entries(params).filter(([name]) => staying.includes(name)));
    if (changes.thesaurus)
      go(view === "concept" ? "map" : view, { ...kept, ...changes, corpus: view === "choose" ? corpus : null });
    else go(view, { ...kept, ...changes });
  };
  const unchosen = (isMissing) => (isMissing ? [["", "Choose…"]] : []);
  const corpusOptions = [...unchosen(missingCorpus), ...names(corpora), [NO_CORPUS, "None"]];
  return [
    thesauri.length &&
      field(
        "Thesaurus",
        select("thesaurus", [...unchosen(!thesaurus), ...names(thesauri)], thesaurus, (thesaurus) =>
          anew({ thesaurus }),
        ),
      ),
    corpora.length &&
      field(
        "Corpus",
        select("corpus", corpusOptions, missingCorpus ? "" : (corpus ?? NO_CORPUS), (corpus) => anew({ corpus })),
      ),
    languages.length > 1 &&
      field(
        "Labels",
        select(
          "language",
          [["", "Default"], ...languages.map((tag) => [tag, languageName(tag)])],
          language ?? "",
          (language) => change({ language }),
        ),
      ),
  ];
}

function finder() {
  return conceptPicker({
    label: "Find a concept",
    deprecated: true,
    onPick({ uri, deprecated }) {
      if (place().view === "map" && !deprecated) change({ concept: uri, path: null });
      else location.hash = conceptHref(uri);
    },
  });
}

/** Shows the workbench as visitors get it, or again as it is for the one who signed in. */
function visit(visiting) {
  setVisiting(visiting);
  if (visiting && VIEWS[place().view]?.needs?.includes("token")) go("map");
  return refresh();
}

/** The header outlasts many addresses, so the one to come back to is taken at the click. */
function signInLink() {
  const made = link("Sign in", href("sign-in"), "button");
  made.onclick = () => void (place().view !== "sign-in" && (made.href = href("sign-in", here())));
  return made;
}

function identity() {
  const { name, role } = context.me;
  if (isVisiting())
    return [element("small", {}, "You see what visitors see"), button("Back to my view", () => visit(false))];
  if (role === "anonymous")
    return [context.me.may_read && signInLink()];
  const leave = () => {
    keepToken(null);
    return refresh();
  };
  return [
    element("small", {}, `${name} (${role})`),
    context.me.public && button("View as a visitor", () => visit(true), "quiet"),
    button("Sign out", leave, "quiet"),
  ];
}

function isOffered({ unlisted, needs = [] }) {
  const met = {
    token: context.mayReadPrivate,
    thesaurus: context.thesauri.length,
    corpus: context.corpora.length,
  };
  return context.me.may_read && !unlisted && needs.every((need) => met[need]);
}

function tabGroups(offered, current) {
  const tab = ([name, { title }]) =>
    element("a", { href: href(name), ariaCurrent: name === current ? "page" : null }, title);
  return Object.entries(GROUPS).flatMap(([key, job]) => {
    const tabs = offered.filter(([, { group }]) => group === key).map(tab);
    const caption = element("span", { ariaHidden: true }, job);
    return tabs.length ? element("div", { role: "group", ariaLabel: job }, caption, tabs) : [];
  });
}

export function showHeader(current) {
  const state = JSON.stringify([current, context]);
  if (state === drawnFor) return;
  drawnFor = state;
  const focused = choices.contains(document.activeElement) && document.activeElement.name;
  choices.replaceChildren(...choosers().filter(Boolean));
  if (focused) choices.querySelector(`[name=${focused}]`)?.focus();
  account.replaceChildren(...[context.thesaurus && finder(), ...identity()].filter(Boolean));
  const offered = Object.entries(VIEWS).filter(([, view]) => isOffered(view));
  menu.hidden = offered.length < 2;
  views.replaceChildren(...(menu.hidden ? [] : tabGroups(offered, current)));
}
