// Draws the parts that rows share: values, names, and who sends what to whom.

import { get, refusal } from "./api.js";
import { h, lazyFold, patch } from "./dom.js";
import { brief, indent } from "./format.js";

/** @import {Child} from "./dom.js" */
/** @import {Call} from "./types.js" */

/** @param {string} text a value in Go's notation */
export function whole(text) {
  return h("pre", { class: "whole", tabindex: "0" }, indent(text));
}

/**
 * Shows a value on one line. If that is not all of it, the line can be opened.
 * @param {string} text
 * @param {string} [ref] fetches the whole of a text that the server has shortened
 * @param {Child} [after]
 */
export function value(text, ref, after) {
  const short = brief(text);
  const line = h("code", {}, short, after);
  if (ref) return fetchedFold(ref, line, whole);
  return short === text ? line : h("details", {}, h("summary", {}, line), whole(text));
}

/**
 * @param {string} ref
 * @param {Child} summary
 * @param {(text: string) => HTMLElement} draw
 */
export function fetchedFold(ref, summary, draw) {
  return lazyFold(ref, summary, async (body) => {
    try {
      /** @type {{text: string}} */
      const { text } = await get("whole", { ref });
      patch(body, draw(text));
    } catch (error) {
      patch(body, h("p", { class: "error" }, refusal(error).message));
    }
  });
}

/**
 * Links a name to what concerns that account or program.
 * @param {string} name
 * @param {string} label
 */
export function nameLink(name, label = name) {
  return h("a", { class: "name", href: `#${new URLSearchParams({ account: name })}`, title: `Show what concerns ${name}` }, label);
}

/**
 * @param {Call} call
 * @param {string | undefined} ref of the whole message
 * @param {HTMLElement} figure goes on the right
 */
export function callLines(call, ref, figure) {
  return [
    h("div", { class: "head" }, h("span", {}, h("b", {}, nameLink(call.from)), " → ", nameLink(call.to)), figure),
    value(call.message ?? "transfer", ref, call.value && h("span", { class: "money" }, ` with ${call.value}`)),
  ];
}
