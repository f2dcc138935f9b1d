// Draws one receipt, timer, stored value or account.

import { h } from "./dom.js";
import { brief, count, indent, plural, span } from "./format.js";

/** @import {Child} from "./dom.js" */
/** @import {Account, Call, Failure, Receipt, Slot, Timer} from "./types.js" */

/**
 * Shows a value, folded if it is long.
 * @param {string} text
 * @param {Child} after
 */
function value(text, after = null) {
  const short = brief(text);
  const line = h("code", {}, short, after);
  return short === text ? line : h("details", {}, h("summary", {}, line), whole(text));
}

/** @param {string} text a value in Go's notation */
export function whole(text) {
  return h("pre", { class: "whole" }, indent(text));
}

/**
 * @param {Call} call
 * @param {HTMLElement} figure goes on the right
 */
function callLines(call, figure) {
  return [
    h("div", { class: "head" }, h("span", {}, h("b", {}, call.from), " → ", call.to), figure),
    value(call.message ?? "transfer", call.value && h("span", { class: "money" }, ` with ${call.value}`)),
  ];
}

/**
 * @param {string} label
 * @param {string | undefined} text
 * @param {(text: string) => HTMLElement} draw
 */
function note(label, text, draw = value) {
  return !!text && h("div", { class: `note ${label}` }, h("span", {}, label), draw(text));
}

/** @param {Failure} failure */
export function failureLines(failure) {
  return [note("error", failure.error, (text) => h("code", {}, text)), note("stack", failure.stack, (text) => h("pre", { class: "whole" }, text))];
}

/**
 * @param {Receipt} r
 * @returns {HTMLElement}
 */
export function receiptRow(r) {
  return messageRow(r, [`block ${count(r.height)}`, `fee ${r.fee}`]);
}

/**
 * @param {Receipt} r
 * @param {string[]} shared what holds for its children too, and so is said only once
 * @returns {HTMLElement}
 */
function messageRow(r, shared) {
  const rejected = r.id === "0";
  const facts = [`#${r.id}`, ...shared];
  if (r.gasReserved !== "0") facts.push(`${count(r.gasReserved)} gas set aside`);
  return h("li", { class: "receipt", "data-key": r.id },
    callLines(r, h("span", { class: "figure small" },
      r.error && h("span", { class: "tag error" }, rejected ? "rejected" : "failed"),
      !rejected && ` ${count(r.gasUsed)} gas`)),
    note("reply", r.reply),
    r.events?.map((event) => note("event", event)),
    failureLines(r),
    !rejected && h("p", { class: "small" }, facts.join(" · ")),
    r.children && h("ul", { class: "children" }, r.children.map((child) => messageRow(child, []))),
    !!r.omitted && h("p", { class: "small" }, `${count(r.omitted)} more events or messages are not shown.`));
}

/**
 * @param {Timer} t
 * @param {number} blockSeconds
 */
export function timerRow(t, blockSeconds) {
  const facts = [`#${t.id}`, `block ${count(t.due)}, in ${span(Number(t.blocks) * blockSeconds)}`, `${count(t.gasLimit)} gas`];
  if (t.key) facts.push(`key ${t.key}`);
  return h("li", { class: "receipt", "data-key": t.id },
    callLines(t, h("span", { class: "figure countdown" }, `in ${plural(t.blocks, "block")}`)),
    h("p", { class: "small" }, facts.join(" · ")));
}

/** @param {Slot} s */
export function slotRow(s) {
  const name = s.key === undefined ? s.name : `${s.name}[${s.key}]`;
  return h("li", { "data-key": name },
    h("p", {}, h("b", {}, s.name), s.key && h("code", {}, `[${s.key}]`)),
    value(s.value));
}

/**
 * @param {Account} a
 * @param {(program: Account) => void} open
 */
export function accountRow(a, open) {
  const name = a.isProgram
    ? [h("button", { class: "link", onclick: () => open(a) }, a.name), " ", h("span", { class: "tag" }, "program")]
    : h("b", {}, a.name === a.address ? "(no name)" : a.name);
  return h("li", { "data-key": a.address },
    h("div", { class: "head" }, h("span", {}, name), h("span", { class: "figure" }, a.balance)),
    h("code", { class: "address" }, a.address));
}
