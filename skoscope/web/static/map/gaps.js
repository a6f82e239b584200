// What the fit says beside the map: its first findings, misleading labels, and what is not covered.
import { misleadingNote, quotation } from "../charts/details.js";
import { documentHref } from "../documents/addresses.js";
import { counted, element, formatPercent, link } from "../frame/parts.js";
import { hrefWith } from "../frame/router.js";
import { hrefOfConcept } from "./place.js";

const LISTED = 10;

const quoted = ({ document_id, before, match, after }) => quotation([document_id, before, match, after]);

export function keyFindingsOf({ key_findings }) {
  if (!key_findings.length) return "";
  const item = ({ text, action, uri }) =>
    element(
      "li",
      {},
      element("p", {}, text),
      element("p", { className: "action" }, element("b", {}, "What to do: "), action, " ", uri && link("Show it", hrefOfConcept(uri))),
    );
  return element(
    "section",
    {},
    element("h3", {}, "What to look at first"),
    element("ol", { className: "key-findings" }, key_findings.map(item)),
  );
}

export function misleadingOf({ overused }, uri) {
  const misleading = overused.find((concept) => concept.uri === uri)?.misleading;
  if (!misleading) return "";
  return misleadingNote(misleading.wording, misleading.reason, misleading.passages.map(quoted));
}

function list(heading, items, entry) {
  if (!items.length) return "";
  const entries = (some, start) =>
    element("ol", { className: "gaps", start }, some.map((item) => element("li", {}, entry(item))));
  const rest = items.slice(LISTED);
  return element(
    "section",
    {},
    element("h3", {}, heading),
    entries(items.slice(0, LISTED), 1),
    rest.length > 0 && element("details", {}, element("summary", {}, `The next ${rest.length}`), entries(rest, LISTED + 1)),
  );
}

const figures = ({ topic_coverage, terms }) =>
  element("small", {}, [`${formatPercent(topic_coverage)} covered`, terms.join(", ")].filter(Boolean).join("; lacks "));

export function gapsOf({ gaps }) {
  return [
    list("Terms without a concept", gaps.terms, ({ wording, documents, passages }) =>
      element(
        "details",
        {},
        element("summary", {}, wording, " ", element("small", {}, counted(documents, "document"))),
        passages.map(quoted),
      ),
    ),
    list("Slices that are covered worst", gaps.slices, (slice) => [
      link(`${slice.field}: ${slice.value}`, hrefWith({ where: `${slice.field}=${slice.value}` })),
      figures(slice),
    ]),
    list("Documents that are covered worst", gaps.documents, (document) => [
      link(document.title || document.id, documentHref(document.id)),
      figures(document),
    ]),
  ];
}
