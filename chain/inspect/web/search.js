// Narrows the lists: by each panel's search box, and by the account whose name was followed.

import { NoReply, get, refusal } from "./api.js";
import { find, h, patch } from "./dom.js";

/** @import {Query} from "./list.js" */
/** @import {Account, Page} from "./types.js" */

const typingMilliseconds = 150;

/**
 * Connects a panel's search box, and returns a function that gives its part of a query.
 * @param {string} panel
 * @param {() => void} refresh
 * @returns {() => Query}
 */
export function searchBox(panel, refresh) {
  const box = find(`#${panel} .search`, HTMLInputElement);
  let timer = 0;
  box.oninput = () => {
    clearTimeout(timer);
    timer = setTimeout(refresh, typingMilliseconds);
  };
  return () => ({ ...(box.value.trim() && { search: box.value }) });
}

/** The account that the lists are narrowed to. It is in the URL, so Back and reloading work. */
export class Concern {
  /** @type {Query} */
  query = {};
  /** @type {Account | undefined} */
  account;
  #name = "";
  #revision = "";
  #bar = find("#concern", HTMLElement);

  /**
   * Reads the URL again, and reports whether it names another account than before.
   * @param {string} revision
   */
  async load(revision) {
    const name = new URLSearchParams(location.hash.slice(1)).get("account") ?? "";
    const changed = name !== this.#name;
    if (!changed && revision === this.#revision) return false;
    let problem = "";
    try {
      /** @type {Page<Account> | undefined} */
      const page = name ? await get("list", { of: "accounts", account: name }) : undefined;
      [this.account, this.query] = [page?.items[0], page ? { account: name } : {}];
    } catch (error) {
      if (error instanceof NoReply) throw error;
      [this.account, this.query, problem] = [undefined, {}, refusal(error).message];
    }
    [this.#name, this.#revision] = [name, revision];
    const about = h("span", {}, "Showing what concerns ", h("b", {}, name), this.account && `, who holds ${this.account.balance}.`);
    patch(this.#bar, name && [problem ? h("span", { class: "error" }, problem) : about, h("a", { href: "#" }, "Show everything")]);
    return changed;
  }
}
