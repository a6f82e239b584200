// The main view: the treemap, with the ranked list and the tree on one side and a concept on the other.
import { breadcrumbs } from "../charts/breadcrumbs.js";
import { ConceptMap } from "../charts/concept-map.js";
import { legendOf } from "../charts/legend.js";
import { Treemap } from "../charts/treemap.js";
import { get, getAll } from "../frame/api.js";
import { context, ofThesaurus } from "../frame/context.js";
import { element, failure, styles } from "../frame/parts.js";
import { change, refresh } from "../frame/router.js";
import { firstIndexing, setsOf, upkeep } from "../frame/sets.js";
import { choiceOf, controlsOf } from "../map/choices.js";
import { blank, colourer } from "../map/colours.js";
import { awaitedHeadline, fitOf, headlineOf, isManual, scopeOf } from "../map/fit.js";
import { keepScroll, panelOf } from "../map/panel.js";
import { hrefOf, placeOf } from "../map/place.js";
import { markRanked, rankingOf } from "../map/ranking.js";
import { Tree } from "../map/tree.js";

const box = (className, properties = {}, tag = "div") => element(tag, { className, ...properties });
const nextFrame = () => new Promise((resume) => requestAnimationFrame(() => setTimeout(resume)));

class Desk {
  fit = box("fit");
  controls = box("controls");
  notices = box("notices");
  crumbs = box("breadcrumbs", { ariaLabel: "Place in the thesaurus" }, "nav");
  legend = box("legend");
  area = box("treemap");
  ranking = box("ranking pane", { ariaLabel: "Ranked list" }, "section");
  outline = box("outline pane", { ariaLabel: "Tree" }, "section");
  panel = box("panel pane", { ariaLabel: "Concept" }, "aside");
  #drawn = {};
  #turn = 0;

  constructor(page, map, { kinds, sets, coloursOf, signal }) {
    Object.assign(this, { map, kinds, sets, coloursOf, signal });
    const stage = element("div", { className: "stage pane" }, this.crumbs, this.area, this.legend);
    const desk = element(
      "div",
      { className: "desk" },
      this.controls,
      this.ranking,
      this.outline,
      stage,
      this.panel,
    );
    page.append(
      element("h1", { className: "unseen" }, `Map of ${context.thesaurus}`),
      this.fit,
      this.notices,
      desk,
    );
    if (sets.length) this.fit.append(...awaitedHeadline());
    const go = (path, selected) => (location.hash = hrefOf(map, path, selected));
    this.tree = new Tree(this.outline, map, (path) => go(...this.#opened(path)));
    this.treemap = new Treemap(this.area, map, {
      onOpen: (steps) => go(...this.#opened([...this.place.path, ...steps], this.place.path)),
      onLeave: () =>
        go(
          this.place.path.slice(0, Math.max(1, this.place.path.length - 1)),
          this.place.path.at(-1),
        ),
      signal,
    });
  }

  /** A branch fills the view, and a leaf is only selected. */
  #opened(path, around = path.slice(0, -1)) {
    return [this.map.childCounts[path.at(-1)] || !around.length ? path : around, path.at(-1)];
  }

  /** A new signal if what a part shows has changed, which ends the part's earlier requests. */
  #renewed(part, ...state) {
    const key = JSON.stringify(state);
    if (this.#drawn[part]?.key === key) return null;
    this.#drawn[part]?.ending.abort();
    this.#drawn[part] = { key, ending: new AbortController() };
    return AbortSignal.any([this.signal, this.#drawn[part].ending.signal]);
  }

  async update(params) {
    const turn = ++this.#turn;
    const choice = choiceOf(params, this.kinds, this.sets);
    const colouring = this.coloursOf(choice).catch((error) => ({ ...blank(this.map), error }));
    if (this.#renewed("controls", choice)) this.#showControls(choice);
    const colours = await colouring;
    if (turn !== this.#turn || this.signal.aborted) return;
    if (colours.revision !== this.map.revision) return void refresh();
    Object.assign(this.map, colours);
    this.place = placeOf(this.map, params);
    this.#showMap(choice, colours.error, Boolean(params.stripes));
    await nextFrame(); // The map is what the user waits for.
    if (turn === this.#turn && !this.signal.aborted) this.#showBeside(choice, colours.error);
  }

  #showControls(choice) {
    const focused = this.controls.contains(document.activeElement) && document.activeElement.name;
    this.controls.replaceChildren(...controlsOf(choice, this.kinds, this.sets));
    if (focused) this.controls.querySelector(`[name=${focused}]`)?.focus();
    const unindexed = context.corpus && !this.sets[0]?.recipe;
    this.notices.replaceChildren(
      unindexed ? firstIndexing() : upkeep(choice.set?.recipe ? choice.set : this.sets[0]),
    );
  }

  #showMap(choice, error, hatched) {
    const { map, place, treemap } = this;
    const focused = [this.crumbs, this.panel].some((part) => part.contains(document.activeElement));
    this.crumbs.replaceChildren(...breadcrumbs(map, place.path, (path) => hrefOf(map, path)));
    if (this.#renewed("legend", choice.query, hatched, error?.message)) {
      const ticking = this.legend.contains(document.activeElement);
      const onHatch = (stripes) => change({ stripes }, { replace: true });
      this.legend.replaceChildren(...(error ? [failure(error)] : legendOf(map, onHatch, hatched)));
      if (ticking) this.legend.querySelector("input")?.focus();
    }
    treemap.show({ node: place.path.at(-1), selected: place.selected, hatched });
    if (focused) treemap.canvas.focus({ preventScroll: true }); // The link that had it is gone.
  }

  /** With an `error`, the legend says why there are no values, and the other parts do not repeat it. */
  #showBeside(choice, error) {
    const { map, place } = this;
    const { set, query } = choice;
    const indexed = error ? undefined : [set, this.sets[0]].find((each) => each?.recipe);
    const measured = error ? undefined : set && !isManual(set) ? set : indexed;
    this.tree.follow(place);
    let signal;
    if ((signal = this.#renewed("ranking", query, choice.lowest, Boolean(error)))) {
      const onListed = () => markRanked(this.ranking, this.place.uri);
      this.ranking.replaceChildren(...(error ? [] : rankingOf(map, choice, onListed, signal)));
    }
    markRanked(this.ranking, place.uri);
    if ((signal = this.#renewed("fit", set?.name, query.where, Boolean(error)))) {
      this.fitted = measured && fitOf(measured, query.where, signal);
      this.fit.replaceChildren(...(set && !error ? headlineOf(set, query.where, this.fitted, signal) : []));
      this.fit.classList.toggle("stale", Boolean(set?.out_of_date));
    }
    if ((signal = this.#renewed("panel", place.uri, query, set?.name, Boolean(error)))) {
      const sightings = indexed && { set: indexed.name, where: query.where };
      const scope = measured && measured !== set && scopeOf(measured, query.where);
      this.panel.replaceChildren(panelOf(map, place, { sightings, fitted: this.fitted, scope, signal }));
      keepScroll(this.panel, place.uri);
      // On a phone the list lies below the panel.
      if (this.ranking.contains(document.activeElement))
        this.panel.scrollIntoView({ block: "nearest" });
    }
  }
}

/** What the choices are made from. The first colours are asked for while the structure is on its way. */
async function prepare(params, signal) {
  const [kinds, sets] = await Promise.all([
    getAll("/analyses", {}, signal),
    setsOf(context.corpus, signal),
  ]);
  const coloursOf = colourer(signal);
  await Promise.allSettled([coloursOf(choiceOf(params, kinds, sets))]);
  return { kinds, sets, coloursOf, signal };
}

export default async function show(page, { params, signal }) {
  const built = (structure) => new ConceptMap({ ...structure, ...blank(structure) });
  const [prepared, map] = await Promise.all([
    prepare(params, signal),
    get(ofThesaurus("/map"), { language: context.language }, signal).then(built),
    styles("map"),
    styles("concept"),
  ]);
  const desk = new Desk(page, map, prepared);
  await desk.update(params);
  return (params) => desk.update(params);
}
