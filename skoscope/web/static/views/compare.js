// Two versions of a thesaurus, or two thesauri or classifications, side by side.
import { difference, differenceQuery } from "../compare/difference.js";
import { comparison, likenessControls, likenessQuery } from "../compare/likeness.js";
import { classifications, sideField, sideOf, versions } from "../compare/sides.js";
import { get } from "../frame/api.js";
import { context } from "../frame/context.js";
import { checkbox, switcher } from "../frame/forms.js";
import { element, empty, heading, styles } from "../frame/parts.js";
import { change, go } from "../frame/router.js";
import { region } from "../results/region.js";

const documentsBox = ({ corpus }) =>
  context.corpusInfo?.sets.length > 0 &&
  checkbox("documents", "Show the documents affected", Boolean(corpus), (on) =>
    change({ documents: on ? null : "no" }),
  );

const WAYS = {
  versions: {
    title: "Two versions",
    labels: ["From", "To"],
    optionsOf: versions,
    usual: ([now, earlier]) => [earlier, now],
    route: "/diff",
    queryOf: differenceQuery,
    controlsOf: documentsBox,
    resultOf: difference,
    lacking:
      "After an edit or a new release there are two versions to compare. An editor can also compare with a file, which changes nothing here.",
  },
  others: {
    title: "Two thesauri or classifications",
    labels: ["Compare", "With"],
    optionsOf: classifications,
    usual: (options) => [true, false].map((own) => options.find(([name]) => (name === context.thesaurus) === own)),
    route: "/compare",
    queryOf: likenessQuery,
    controlsOf: likenessControls,
    resultOf: comparison,
    lacking:
      "Choose another thesaurus. An editor can also compare with a file: a thesaurus, a table of terms and their classes, or a text with one class a line.",
  },
};

/** It gives the last answer again while it is asked the same, as on paging. */
function remembering(ask) {
  let [key, answer] = [];
  return (...question) => (key === (key = JSON.stringify(question)) ? answer : (answer = ask(...question)));
}

export default async function show(page, { params, signal }) {
  await styles("results");
  const optionsOf = remembering((how) => WAYS[how].optionsOf(signal));
  const answerTo = remembering((route, query) => get(route, query, signal));

  async function chosen(asked) {
    const how = asked.how === "others" ? asked.how : "versions";
    const [way, options] = [WAYS[how], await optionsOf(how)];
    const [first, second] = ["first", "second"].map((key, i) => sideOf(key, asked, options, way.usual(options)[i]));
    return { how, way, options, first, second, query: way.queryOf(first?.[0], second?.[0], asked) };
  }

  const controls = region(
    async (asked) => {
      const { how, way, options, first, second, query } = await chosen(asked);
      const sides = [
        sideField(way.labels[0], "first", first, options, signal),
        sideField(way.labels[1], "second", second, options, signal),
      ];
      const ways = Object.entries(WAYS).map(([name, { title }]) => [name, title]);
      return [
        switcher("What to compare", ways, how, (name) => go("compare", { how: name })),
        element("div", { className: "controls" }, sides, way.controlsOf(query, asked, signal)),
      ];
    },
    signal,
    "",
  );
  const result = region(
    async (asked) => {
      const { way, first, second, query } = await chosen(asked);
      if (!first || !second) return empty("There is nothing to compare with yet", way.lacking);
      return way.resultOf(await answerTo(way.route, query), query, asked, { first: first[1], second: second[1] });
    },
    signal,
    "Comparing…",
  );

  page.append(
    heading("Compare", "See what has changed in the thesaurus, or how much it is like another."),
    controls,
    result,
  );
  function update({ list, offset, ...sides }) {
    controls.show(sides);
    result.show({ list, offset, ...sides });
  }
  update(params);
  return update;
}
