// One document's concepts, each accepted, rejected or undecided.
import { conceptHref } from "../frame/concepts.js";
import { element, formatPercent } from "../frame/parts.js";

const SIGNS = { yes: "✓", no: "✕" };
const WORDS = { yes: "accepted", no: "rejected" };

/** The saved decisions, or else the subjects that came with the document. Each is `{ uri, label, verdict }`. */
export function savedVerdicts({ correction, manual }) {
  const given = (concepts, verdict) => concepts.map(({ uri, label }) => ({ uri, label, verdict }));
  if (!correction) return given(manual, "yes");
  return [...given([...correction.accepted, ...correction.added], "yes"), ...given(correction.rejected, "no")];
}

export function verdictList(found, verdicts, onChange) {
  const { suggestions, manual, correction } = found;
  const has = (concepts, { uri }) => concepts?.some((each) => each.uri === uri);
  const byUri = new Map([...suggestions, ...manual, ...savedVerdicts(found)].reverse().map((each) => [each.uri, each]));
  const uris = new Set([...suggestions, ...manual, ...savedVerdicts(found), ...verdicts].map(({ uri }) => uri));
  const decided = new Map(verdicts.map((each) => [each.uri, each]));
  const rows = [...uris].map((uri) => ({ ...(byUri.get(uri) ?? decided.get(uri)), verdict: decided.get(uri)?.verdict }));
  const list = element("ol", { className: "verdicts", role: "listbox", ariaLabel: "Concepts", tabIndex: 0 });
  let at = 0;

  const isAdded = (row) => has(correction?.added, row) || !(has(suggestions, row) || has(correction?.accepted, row));

  function line(row, place) {
    const sign = (verdict, name) =>
      element("i", { className: verdict, title: name, ariaHidden: true, onclick: () => toggle(place, verdict) }, SIGNS[verdict]);
    const origin = has(manual, row) ? "came with the document" : isAdded(row) && "added";
    const score = row.score !== undefined && element("small", { title: "Score" }, formatPercent(row.score));
    const open = element("span", { className: "onward", ariaHidden: true, title: "Open the concept" }, "›");
    open.onclick = () => (location.hash = conceptHref(row.uri)); // An option may not hold a link.
    const properties = { id: `verdict-${place}`, role: "option", ariaSelected: place === at, className: row.verdict ?? "" };
    return element(
      "li",
      { ...properties, onclick: ({ target }) => target.matches("i, .onward") || move(place - at) },
      sign("yes", "Accept"),
      sign("no", "Reject"),
      element("div", {}, element("span", { className: "name", dir: "auto" }, row.label), origin && [" ", element("small", {}, origin)]),
      element("span", { className: "unseen" }, WORDS[row.verdict] ?? "undecided"),
      score || element("small"),
      open,
    );
  }

  function draw() {
    list.replaceChildren(...rows.map(line));
    if (rows.length) list.setAttribute("aria-activedescendant", `verdict-${at}`);
  }

  function move(step) {
    at = Math.max(0, Math.min(rows.length - 1, at + step));
    draw();
    list.children[at]?.scrollIntoView({ block: "nearest" });
    list.dispatchEvent(new CustomEvent("conceptchange", { detail: rows[at]?.uri }));
  }

  function set(place, verdict, step = 0) {
    if (!rows[place]) return;
    [at, rows[place].verdict] = [place, verdict];
    move(step);
    onChange();
  }

  const toggle = (place, verdict) => set(place, rows[place].verdict === verdict ? undefined : verdict);
  const urisOf = (test) => rows.filter(test).map(({ uri }) => uri);

  draw();
  return {
    list,
    move,
    /** Decides on the concept at the cursor, which then moves on. */
    decide: (verdict) => set(at, verdict, verdict ? 1 : 0),
    rejectRest() {
      for (const row of rows) row.verdict ??= "no";
      draw();
      onChange();
    },
    add({ uri, label }) {
      if (!has(rows, { uri })) rows.push({ uri, label });
      set(rows.findIndex((row) => row.uri === uri), "yes");
    },
    verdicts: () => rows.filter((row) => row.verdict).map(({ uri, label, verdict }) => ({ uri, label, verdict })),
    decisions: () => ({
      accept: urisOf((row) => row.verdict === "yes" && !isAdded(row)),
      add: urisOf((row) => row.verdict === "yes" && isAdded(row)),
      reject: urisOf((row) => row.verdict === "no"),
    }),
  };
}
