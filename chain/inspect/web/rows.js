// Draws one timer, stored value or account.

import { h } from "./dom.js";
import { count, plural, span } from "./format.js";
import { callLines, nameLink, value } from "./values.js";

/** @import {Account, Slot, Timer} from "./types.js" */

/**
 * @param {Timer} t
 * @param {number} blockSeconds
 * @param {(event: Event) => void} advance goes to the timer's block
 */
export function timerRow(t, blockSeconds, advance) {
  const facts = [`#${t.id}`, `block ${count(t.due)}, in ${span(Number(t.blocks) * blockSeconds)}`, `${count(t.gasLimit)} gas`];
  if (t.key) facts.push(`key ${t.key}`);
  return h("li", { class: "receipt", "data-key": t.id },
    callLines(t, t.whole?.message, h("span", { class: "figure countdown" }, `in ${plural(t.blocks, "block")}`)),
    h("p", { class: "small" }, facts.join(" · ")),
    h("button", { class: "link small advance", onclick: advance }, "Advance to this timer"));
}

/** @param {Slot} s */
export function slotRow({ name, key, account, value: text, whole }) {
  const shortened = key !== undefined && whole?.key !== undefined;
  return h("li", { "data-key": `${name}[${key}]` },
    h("p", {}, h("b", {}, name), key !== undefined && !shortened && h("code", {}, "[", account ? nameLink(key, key) : key, "]")),
    shortened && value(`[${key}]`, whole.key),
    value(text, whole?.value));
}

/** @param {Account} a */
export function accountRow(a) {
  return h("li", { "data-key": a.address },
    h("div", { class: "head" },
      h("span", {}, h("b", {}, nameLink(a.name, a.name === a.address ? "(no name)" : a.name)), " ", a.isProgram && h("span", { class: "tag" }, "program")),
      h("span", { class: "figure" }, a.balance)),
    h("code", { class: "address" }, a.address));
}
