// Narrowing a search, by the documents' metadata and by branch.
import { get } from "../frame/api.js";
import { conceptLink } from "../frame/concepts.js";
import { context, ofCorpus } from "../frame/context.js";
import { field, input } from "../frame/forms.js";
import { element, formatNumber, link } from "../frame/parts.js";
import { hrefWith } from "../frame/router.js";

const [MOST_FIELDS, FIRST_BRANCHES] = [6, 12];

/** An address holds the conditions one a line. */
export const conditionsOf = (where) => where?.split("\n") ?? [];

const described = new WeakMap();

/** Reading them takes a pass over the corpus, so they are kept until the workspace is read again. */
export async function fieldsOfCorpus(signal) {
  const corpus = context.corpusInfo;
  if (!described.has(corpus)) described.set(corpus, (await get(ofCorpus(), { values: 200 }, signal)).fields);
  return described.get(corpus);
}

export function metadataFilters(fields, where, onChange) {
  const conditions = conditionsOf(where);
  function filter({ name, values }, i) {
    const own = (condition) => condition.startsWith(`${name}=`);
    function onchange() {
      const value = box.value.trim();
      onChange({
        where: [...conditions.filter((each) => !own(each)), ...(value ? [`${name}=${value}`] : [])].join("\n"),
      });
    }
    const box = input(`filter-${i}`, {
      type: "search",
      value: conditions.find(own)?.slice(name.length + 1) ?? "",
      placeholder: "Any",
      onchange,
    });
    box.setAttribute("list", `filter-values-${i}`);
    const numbers = values.every(({ value }) => /^\d+$/.test(value)) && values.map(({ value }) => Number(value));
    const hint = numbers && `One, or a range such as ${Math.min(...numbers)}..${Math.max(...numbers)}`;
    return [
      field(name, box, hint),
      element(
        "datalist",
        { id: `filter-values-${i}` },
        values.map(({ value }) => new Option(value)),
      ),
    ];
  }
  const useful = fields.filter(({ name, values }) => values.length > 1 && !["title", "link"].includes(name));
  return useful.slice(0, MOST_FIELDS).flatMap(filter);
}

export function branchFilter(branches, { branch, label }) {
  const into = (each) => hrefWith({ branch: each.uri, label: each.label, offset: null });
  const item = (each) =>
    element("li", {}, link(each.label, into(each)), element("small", {}, formatNumber(each.documents)));
  const list = (some) => element("ul", { className: "branches" }, some.map(item));
  const rest = branches.slice(FIRST_BRANCHES);
  const all = link("All branches", hrefWith({ branch: null, label: null, offset: null }), "button small");
  return [
    (branch || branches.length > 0) && element("h2", {}, "By branch"),
    branch && element("p", {}, "Within ", conceptLink({ uri: branch, label })),
    branch && all,
    branches.length > 0 && element("small", {}, "How many of the documents found have any concept of each branch."),
    list(branches.slice(0, FIRST_BRANCHES)),
    rest.length > 0 && element("details", {}, element("summary", {}, `${formatNumber(rest.length)} more`), list(rest)),
  ];
}
