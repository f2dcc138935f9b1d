// The Storage panel: a program's Vars, and then each of its maps in a fold.

import { find, h, patch } from "./dom.js";
import { count } from "./format.js";
import { List } from "./list.js";
import { slotRow } from "./rows.js";

/** @import {Query} from "./list.js" */
/** @import {Account, Holder, MapHeading} from "./types.js" */

/** A map with no more rows than this starts open, as does the only map. */
const fewRows = 10;

/** One map, which the user can fold. */
class MapFold {
  #summary = h("summary");
  entries = new List(h("div"), slotRow);
  details = h("details", {}, this.#summary, this.entries.element);
  /** Whether the user has opened or closed it since the search last changed. */
  touched = false;

  /**
   * @param {string} name
   * @param {() => void} refresh
   */
  constructor(name, refresh) {
    this.element = h("li", { class: "map", "data-key": name }, this.details);
    this.#summary.onclick = () => {
      this.touched = true;
    };
    this.details.ontoggle = refresh;
  }

  /** @param {MapHeading} heading */
  draw({ name, total, matches }) {
    const size = `${matches < total ? `${count(matches)} of ` : ""}${count(total)} ${total === 1 ? "entry" : "entries"}`;
    patch(this.#summary, h("b", {}, name), " ", h("span", { class: "small" }, size));
    return this.element;
  }
}

export class StoragePanel {
  picker = find("#storage-program", HTMLSelectElement);
  /** @type {Map<string, MapFold>} */
  #folds = new Map();
  #vars = new List(find("#vars", HTMLElement), slotRow);
  #empty = find("#storage > .empty", HTMLElement);
  #program = "";
  #filter = "";
  #maps;
  #holders;
  #refresh;

  /**
   * @param {() => void} refresh
   * @param {(program: Account) => void} open
   */
  constructor(refresh, open) {
    this.#refresh = this.picker.onchange = refresh;
    this.#maps = new List(find("#maps", HTMLElement), (/** @type {MapHeading} */ map) => this.#fold(map.name).draw(map), refresh);
    this.#holders = new List(find("#holders div", HTMLElement), (/** @type {Holder} */ program) =>
      h("li", { "data-key": program.address }, h("button", { class: "link", onclick: () => open(program) }, `${program.name} (${count(program.matches)})`)));
  }

  /**
   * @param {Query} filter
   * @param {string} revision
   */
  async load(filter, revision) {
    const program = this.picker.value;
    if (program !== this.#program) this.clear();
    if (JSON.stringify(filter) !== this.#filter) this.#folds.forEach((fold) => (fold.touched = false));
    [this.#program, this.#filter] = [program, JSON.stringify(filter)];

    const narrowed = Object.keys(filter).length > 0;
    if (!narrowed) this.#holders.clear();
    await Promise.all([
      narrowed && this.#holders.load({ of: "holders", ...filter }, revision),
      program && this.#vars.load({ of: "vars", program, ...filter }, revision),
      program && this.#maps.load({ of: "maps", program, ...filter }, revision),
    ]);
    const maps = this.#maps.items;
    find("#holders > p", HTMLElement).hidden = this.#holders.items.length === 0;
    this.#empty.hidden = this.#vars.items.length + maps.length > 0;
    // All that a program stores concerns that program.
    const matchesAll = !filter.search && (!filter.account || filter.account === this.picker.selectedOptions[0]?.text);
    patch(this.#empty, matchesAll ? "Nothing is stored." : "Nothing in this program matches.");

    await Promise.all(maps.map(({ name, matches }) => {
      const fold = this.#fold(name);
      if (!fold.touched) fold.details.open = maps.length === 1 || matches <= fewRows;
      return fold.details.open && fold.entries.load({ of: "storage", program, map: name, ...filter }, revision);
    }));
  }

  clear() {
    this.#vars.clear();
    this.#maps.clear();
    this.#folds.clear();
  }

  /** @param {string} name */
  #fold(name) {
    const fold = this.#folds.get(name) ?? new MapFold(name, this.#refresh);
    this.#folds.set(name, fold);
    return fold;
  }
}
