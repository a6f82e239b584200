// Why a proposal was made: its reason and its evidence.
import { documentHref } from "../documents/addresses.js";
import { KINDS } from "../advice/kinds.js";
import { counted, element, link, webLink } from "../frame/parts.js";
import { conceptLinks } from "../results/lists.js";
import { points } from "./effect.js";

export const part = (title, ...children) => element("div", {}, element("h3", {}, title), ...children);
export const typed = (text) => element("p", { className: "typed" }, text);

/** Only advice writes its evidence in a known form. */
export const adviceOf = ({ source, evidence }) => (source === "advice" ? evidence : {});

/** What advice measured. It does not hold for edits that a reviewer has changed. */
export const gainOf = (proposal) => (proposal.version === 1 ? adviceOf(proposal).effect : null);

function measured(proposal, gain) {
  const counts = `${counted(gain.better, "document")} indexed better, ${gain.worse || "none"} worse.`;
  return element(
    "p",
    {},
    element("b", {}, points(gain.f1_at_5, 2)),
    ` in the top-five score of ${proposal.evidence.corpus}, on top of the advice before it: ${counts}`,
  );
}

function quotation({ document_id: id, before, match, after }, corpus) {
  const source = element("cite", {}, link(id, documentHref(id, { corpus })));
  return element("blockquote", {}, before, element("mark", {}, match), after, " ", source);
}

function fromAdvice(proposal) {
  const { kind, corpus, passages = [], parents = [] } = proposal.evidence;
  const [gain, others] = [gainOf(proposal), proposal.version === 1 ? parents.slice(1) : []];
  return [
    passages.length > 0 && part("In the documents", passages.map((passage) => quotation(passage, corpus))),
    others.length > 0 && part("Other possible parents", element("p", {}, conceptLinks(others))),
    gain && part("Measured effect", measured(proposal, gain)),
    KINDS[kind] && part("What accepting does", element("p", {}, KINDS[kind].means)),
  ];
}

function fromElsewhere({ evidence }) {
  const fact = ([name, value]) => [
    element("dt", {}, name.replaceAll("_", " ")),
    element("dd", {}, typeof value === "string" ? webLink(value) : JSON.stringify(value)),
  ];
  const facts = Object.entries(evidence).map(fact);
  return [facts.length > 0 && part("Evidence", element("dl", { className: "metadata" }, facts))];
}

export function grounds(proposal) {
  const evidence = proposal.source === "advice" ? fromAdvice(proposal) : fromElsewhere(proposal);
  return [proposal.reason && part("Why", typed(proposal.reason)), ...evidence].filter(Boolean);
}
