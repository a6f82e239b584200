// Searching the documents, and one document's page.
import { documentHref } from "../documents/addresses.js";
import { branchFilter, conditionsOf, fieldsOfCorpus, metadataFilters } from "../documents/filters.js";
import { hit, tally, understanding } from "../documents/hits.js";
import { documentPage, wayBack } from "../documents/page.js";
import { get } from "../frame/api.js";
import { context } from "../frame/context.js";
import { field, input, select } from "../frame/forms.js";
import { card, element, empty, heading, link, styles } from "../frame/parts.js";
import { change, hrefWith } from "../frame/router.js";
import { firstIndexing, upkeep } from "../frame/sets.js";
import { numberOf, pagerToTop } from "../results/lists.js";
import { warnings } from "../results/messages.js";
import { part, region } from "../results/region.js";
import { chosenSet, ownSets, setField } from "../results/sets.js";

const LIMIT = 10;
const REACHES = {
  "": ["Concepts, with narrower and related ones", {}],
  exact: ["Only the concepts named", { narrower: 0, related: 0, label_words: 0 }],
  words: ["Only the words typed", { match: "words" }],
};

/** Every choice searches for what the box holds, also if that was typed and not sent yet. */
function narrow(changes) {
  const typed = document.querySelector("[role=search] [name=q]").value.trim();
  change({ ...(typed && { q: typed, like: null }), ...changes, offset: null });
}

function searchForm(params, set, sets) {
  const box = input("q", {
    type: "search",
    value: params.q ?? "",
    ariaLabel: "Search for",
    placeholder: "Words, or a concept in any of the thesaurus’s languages",
    maxLength: 2000,
  });
  function onsubmit(event) {
    event.preventDefault();
    narrow({ q: box.value.trim(), like: null });
  }
  const reaches = Object.entries(REACHES).map(([name, [text]]) => [name, text]);
  const choices = [
    set &&
      !params.like &&
      field(
        "Look for",
        select("reach", reaches, params.reach, (reach) => narrow({ reach })),
      ),
    sets.length > 1 &&
      setField("Concepts from", "set", sets, set.own, (name) => narrow({ set: name })),
  ];
  const query = element(
    "div",
    { className: "query" },
    box,
    element("button", { className: "button primary" }, "Search"),
  );
  return element("form", { className: "controls", role: "search", onsubmit }, query, choices);
}

function ask({ q, like, reach, where, branch, offset }, set, signal) {
  const options = (REACHES[set ? reach : "words"] ?? REACHES[""])[1];
  const asked = like ? { like: `${context.corpus}/${like}` } : { q, ...options };
  const filters = { where: conditionsOf(where), branch, counts: Boolean(set) && !asked.match };
  return get(
    "/search",
    {
      ...asked,
      ...filters,
      corpora: set?.name ?? context.corpus,
      thesaurus: context.thesaurus,
      labels: context.language,
      offset: numberOf(offset),
      limit: LIMIT,
    },
    signal,
  );
}

function results(found, params, set) {
  const filtered = params.where || params.branch;
  const unfiltered =
    filtered &&
    link("Remove the filters", hrefWith({ where: null, branch: null, label: null, offset: null }), "button");
  const like = params.like && [" like ", link(`document ${params.like}`, documentHref(params.like, { set: set?.own }))];
  const hits = element(
    "ol",
    { className: "hits", ariaLabel: "Documents found" },
    found.results.map((each) => hit(each, set?.own, found.concepts.length > 0)),
  );
  const listing = [
    element("p", { className: "muted", role: "status" }, tally(found), like),
    hits,
    pagerToTop({ items: found.results, offset: found.offset, total: found.total }, LIMIT),
  ];
  const nothing = empty(
    "No document was found",
    filtered
      ? "Try it without the filters."
      : set
        ? "Try other words, or a broader concept."
        : "Only the words that you typed were looked for, because these documents are not indexed with this thesaurus.",
    unfiltered,
  );
  return [understanding(found, params), ...(found.total ? [warnings(found.warnings), ...listing] : [nothing])];
}

export default async function show(page, { params, signal }) {
  const [sets] = await Promise.all([ownSets(signal), styles("results")]);
  const set = chosenSet(sets, params.set);
  if (params.document) {
    const shown = set ? part(() => documentPage(params.document, set, sets, signal), signal) : firstIndexing();
    page.append(wayBack(), shown);
    await shown.drawn;
    return requestAnimationFrame(() => scrollTo(0, 0)); // The frame keeps the place within a view.
  }

  let asking;
  const form = region(async (asked) => searchForm(asked, set, sets), signal, "");
  const found = region(async (asked) => results(await asking, asked, set), signal, "Searching…");
  const fields = region(async ({ where }) => metadataFilters(await fieldsOfCorpus(signal), where, narrow), signal, "");
  const branches = region(async (asked) => branchFilter((await asking.catch(() => null))?.branches ?? [], asked), signal, "");
  const answer = element(
    "div",
    { className: "beside" },
    card(null, found),
    element("aside", { className: "stack filters", ariaLabel: "Filters" }, fields, branches),
  );
  page.append(
    heading("Search", "Find documents by what they are about. Synonyms and translations find each other."),
    form,
    set ? upkeep(set) : firstIndexing(),
  );

  /** The fields stay while the results are on their way, so that one can go on typing. */
  async function draw(asked) {
    const { q, like, reach, where } = asked;
    await form.show({ q, like, reach });
    if (!q && !like) {
      answer.remove();
      return form.querySelector("[name=q]").focus();
    }
    if (!answer.isConnected) page.append(answer);
    asking = ask(asked, set, signal);
    await Promise.all([found.show(asked), branches.show(asked), fields.show({ where })]);
  }
  await draw(params);
  return (asked) => !asked.document && asked.set === params.set && draw(asked);
}
