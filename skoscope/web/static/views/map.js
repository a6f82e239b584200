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
import { blank, coloursOf } from "../map/colours.js";
import { fitOf, headlineOf } from "../map/fit.js";
import { panelOf } from "../map/panel.js";
import { hrefOf, placeOf } from "../map/place.js";
import { markRanked, rankingOf } from "../map/ranking.js";
import { Tree } from "../map/tree.js";

const box = (className, properties = {}, tag = "div") => element(tag, { className, ...properties });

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

  constructor(page, map, kinds, sets, signal) {
    Object.assign(this, { map, kinds, sets, signal });
    const stage = element("div", { className: "stage pane" }, this.crumbs, this.area, this.legend);
    const desk = element("div", { className: "desk" }, stage, this.panel, this.ranking, this.outline);
    page.append(element("h1", { className: "unseen" }, `Map of ${context.thesaurus}`), this.fit, this.notices, this.controls, desk);
    const go = (path, selected) => (location.hash = hrefOf(map, path, selected));
    this.tree = new Tree(this.outline, map, (path) => go(...this.#opened(path)));
    this.treemap = new Treemap(this.area, map, {
      onOpen: (steps) => go(...this.#opened([...this.place.path, ...steps], this.place.path)),
      onLeave: () => go(this.place.path.slice(0, Math.max(1, this.place.path.length - 1)), this.place.path.at(-1)),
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
    if (this.#renewed("controls", choice)) this.#showControls(choice);
    const signal = this.#renewed("colours", choice.query, choice.log);
    if (signal) this.colours = coloursOf(choice, signal).catch((error) => ({ ...blank(this.map), error }));
    const colours = await this.colours;
    if (turn !== this.#turn || this.signal.aborted) return;
    if (colours.revision !== this.map.revision) return void refresh();
    Object.assign(this.map, colours);
    this.place = placeOf(this.map, params);
    this.#showMap(choice, colours.error, Boolean(params.stripes));
    this.#showBeside(choice);
  }

  #showControls(choice) {
    const focused = this.controls.contains(document.activeElement) && document.activeElement.name;
    this.controls.replaceChildren(...controlsOf(choice, this.kinds, this.sets));
    if (focused) this.controls.querySelector(`[name=${focused}]`)?.focus();
    const unindexed = context.corpus && !this.sets[0]?.recipe;
    this.notices.replaceChildren(unindexed ? firstIndexing() : upkeep(choice.set?.recipe ? choice.set : this.sets[0]));
  }

  #showMap(choice, error, hatched) {
    const { map, place, treemap } = this;
    const focused = [this.crumbs, this.panel].some((part) => part.contains(document.activeElement));
    treemap.show({ node: place.path.at(-1), selected: place.selected, hatched });
    this.crumbs.replaceChildren(...breadcrumbs(map, place.path, (path) => hrefOf(map, path)));
    this.tree.follow(place);
    if (this.#renewed("legend", choice.query, choice.log)) {
      const onHatch = (stripes) => change({ stripes }, { replace: true });
      this.legend.replaceChildren(...(error ? [failure(error)] : legendOf(map, onHatch, hatched)));
    }
    if (focused) treemap.canvas.focus({ preventScroll: true }); // The link that had it is gone.
  }

  #showBeside(choice) {
    const { map, place } = this;
    const indexed = [choice.set, this.sets[0]].find((set) => set?.recipe);
    let signal;
    if ((signal = this.#renewed("ranking", choice.query, choice.log, choice.lowest))) {
      this.ranking.replaceChildren(...rankingOf(map, choice, () => markRanked(this.ranking, this.place.uri), signal));
    }
    markRanked(this.ranking, place.uri);
    if ((signal = this.#renewed("fit", indexed?.name))) {
      this.fitted = indexed && fitOf(indexed, signal);
      this.fit.replaceChildren(indexed ? headlineOf(this.fitted) : "");
      this.fit.classList.toggle("stale", Boolean(indexed?.out_of_date));
    }
    if ((signal = this.#renewed("panel", place.uri, choice.query, choice.log))) {
      const sightings = indexed && { set: indexed.name, where: choice.query.where };
      this.panel.replaceChildren(panelOf(map, place, { sightings, fitted: this.fitted, signal }));
      this.panel.scrollTop = 0;
    }
  }
}

export default async function show(page, { params, signal }) {
  const [structure, kinds, sets] = await Promise.all([
    get(ofThesaurus("/map"), { language: context.language }, signal),
    getAll("/analyses", {}, signal),
    setsOf(context.corpus, signal),
    styles("map"),
    styles("concept"),
  ]);
  const map = new ConceptMap({ ...structure, ...blank(structure) });
  const desk = new Desk(page, map, kinds, sets, signal);
  await desk.update(params);
  return (params) => desk.update(params);
}
