// Shows one of the chain's lists, a page at a time.

import { get } from "./api.js";
import { find, h, patch } from "./dom.js";
import { count } from "./format.js";

/** @import {Page} from "./types.js" */

/** @template Item */
export class List {
  #offset = 0;
  #program = "";
  #shown = "";

  /**
   * @param {string} name of the list and of its panel
   * @param {string} empty is shown when there is nothing else
   * @param {(item: Item) => HTMLElement} row
   * @param {() => void} refresh
   */
  constructor(name, empty, row, refresh) {
    this.name = name;
    this.empty = empty;
    this.row = row;
    this.refresh = refresh;
    this.element = find(`#${name} .list`, HTMLElement);
  }

  /**
   * Reads the page again, if it is in view and may have changed.
   * @param {string} revision
   * @param {string} program whose storage is listed
   */
  async load(revision, program = "") {
    if (program !== this.#program) [this.#program, this.#offset] = [program, 0];
    const wanted = `${revision} ${program} ${this.#offset}`;
    if (wanted === this.#shown || !this.element.offsetParent) return;
    /** @type {Page<Item>} */
    const page = await get("list", { of: this.name, offset: String(this.#offset), ...(program && { program }) });
    if (page.total > 0 && page.items.length === 0) {
      // The list has shrunk from under this page.
      this.#turnTo(Math.floor((page.total - 1) / page.limit) * page.limit);
      return;
    }
    this.#draw(page);
    this.#shown = wanted;
  }

  clear() {
    this.#draw({ total: 0, offset: 0, limit: 0, items: [] });
    this.#shown = "";
  }

  /** @param {number} offset */
  #turnTo(offset) {
    this.#offset = offset;
    this.refresh();
  }

  /** @param {Page<Item>} page */
  #draw({ total, offset, limit, items }) {
    const end = offset + items.length;
    patch(this.element,
      total === 0 ? h("p", { class: "empty" }, this.empty) : h("ul", {}, items.map((item) => this.row(item))),
      total > items.length && h("div", { class: "row pager" },
        h("button", { class: "previous", disabled: offset === 0, onclick: () => this.#turnTo(Math.max(0, offset - limit)) }, "Previous"),
        h("span", { class: "muted" }, `${count(offset + 1)}–${count(end)} of ${count(total)}`),
        h("button", { class: "next", disabled: end === total, onclick: () => this.#turnTo(end) }, "Next")));
  }
}
