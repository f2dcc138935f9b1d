// Builds the inputs for a type of plain data.

import { Refusal } from "./api.js";
import { h } from "./dom.js";

/** @import {Shape, TextKind} from "./types.js" */

/**
 * @typedef {object} Input
 * @property {HTMLElement} element
 * @property {(path: string) => unknown} read returns the value as JSON, null for
 *   zero, and labels each control with its path, by which the server names it
 */

/** @type {Record<TextKind, string>} */
const hints = {
  integer: "0",
  string: "",
  amount: "such as 1.5 ether",
  address: "name or 0x…",
  time: "such as 2025-01-31 12:00",
  duration: "such as 1m30s",
  text: "",
  bytes: "hex",
};

/** An array that needs more controls than this is typed as JSON. */
const mostControls = 128;

/**
 * @param {Shape} shape
 * @param {string} label
 * @returns {Input}
 */
export function inputFor(shape, label) {
  const title = [label, " ", h("span", { class: "type" }, shape.type)];
  switch (shape.kind) {
    case "bool":
      return checkbox(title);
    case "struct":
      return group(title, fieldsOf(shape.fields ?? []));
    case "pointer":
      return pointer(title, shape.elem);
    case "slice":
      return slice(title, shape.elem);
    case "array":
      return controlsIn(shape) > mostControls ? json(title, shape) : group(title, array(shape.elem, shape.length ?? 0));
    default:
      return textInput(title, shape.kind, shape.length ? `${shape.length} bytes in hex` : hints[shape.kind]);
  }
}

/**
 * @param {(string | Node)[]} title
 * @param {TextKind} kind
 * @param {string} placeholder
 * @returns {Input & {control: HTMLInputElement}}
 */
export function textInput(title, kind, placeholder) {
  const control = h("input", {
    placeholder, autocomplete: "off", autocapitalize: "off", spellcheck: "false", list: kind === "address" && "addresses",
  });
  return {
    control,
    element: h("label", { class: "field" }, h("span", {}, title), control),
    read(path) {
      control.dataset.path = path;
      return control.value || null;
    },
  };
}

/** @typedef {{elements: HTMLElement[], read: Input["read"]}} Parts */

/**
 * @param {Shape[]} fields
 * @returns {Parts}
 */
export function fieldsOf(fields) {
  const inputs = fields.map(({ name = "" }, i) => ({ name, ...inputFor(fields[i], name) }));
  return {
    elements: inputs.map((input) => input.element),
    read: (path) => Object.fromEntries(inputs.map(({ name, read }) => [name, read(`${path}.${name}`)])),
  };
}

/**
 * @param {Shape} elem
 * @param {number} length
 * @returns {Parts}
 */
function array(elem, length) {
  const inputs = Array.from({ length }, (_, i) => inputFor(elem, `[${i}]`));
  return { elements: inputs.map((input) => input.element), read: (path) => readAll(inputs, path) };
}

/**
 * @param {Input[]} inputs
 * @param {string} path
 */
function readAll(inputs, path) {
  return inputs.map((input, i) => input.read(`${path}[${i}]`));
}

/**
 * @param {(string | Node)[]} title
 * @param {Parts} parts
 * @returns {Input}
 */
function group(title, { elements, read }) {
  return { element: h("fieldset", {}, h("legend", {}, title), elements), read };
}

/** @param {(string | Node)[]} title */
function checkbox(title) {
  const control = h("input", { type: "checkbox" });
  return { control, element: h("label", { class: "row" }, control, h("span", {}, title)), read: () => control.checked };
}

/**
 * @param {(string | Node)[]} title
 * @param {Shape} elem
 * @returns {Input}
 */
function pointer(title, elem) {
  const given = checkbox(["Set it (else nil)"]);
  const target = inputFor(elem, "value");
  target.element.hidden = true;
  given.control.onchange = () => (target.element.hidden = !given.control.checked);
  return group(title, {
    elements: [given.element, target.element],
    // Null would mean nil, so a pointer to zero has to spell the zero out.
    read: (path) => (given.control.checked ? (target.read(path) ?? zeroOf(elem)) : null),
  });
}

/**
 * @param {Shape} shape
 * @returns {unknown}
 */
function zeroOf(shape) {
  switch (shape.kind) {
    case "integer":
    case "amount":
    case "duration":
      return "0";
    case "time":
      return "0001-01-01";
    case "address":
      return "00".repeat(20);
    case "bytes":
      return "00".repeat(shape.length ?? 0);
    case "array":
      return Array(shape.length ?? 0).fill(null);
    case "pointer":
      return null;
    default:
      return "";
  }
}

/**
 * @param {(string | Node)[]} title
 * @param {Shape} elem
 * @returns {Input}
 */
function slice(title, elem) {
  /** @type {Input[]} */
  const inputs = [];
  const items = h("div", { class: "items" });
  const add = h("button", { type: "button", class: "add" }, "Add an item");
  add.onclick = () => {
    const input = inputFor(elem, "item");
    const remove = h("button", { type: "button", class: "remove", "aria-label": "Remove this item" }, "×");
    const item = h("div", { class: "item" }, input.element, remove);
    remove.onclick = () => {
      inputs.splice(inputs.indexOf(input), 1);
      item.remove();
      add.focus();
    };
    inputs.push(input);
    items.append(item);
    /** @type {HTMLElement | null} */ (item.querySelector("input, textarea, button"))?.focus();
  };
  return group(title, { elements: [items, add], read: (path) => readAll(inputs, path) });
}

/**
 * @param {Shape} shape
 * @returns {number}
 */
function controlsIn(shape) {
  switch (shape.kind) {
    case "struct":
      return (shape.fields ?? []).reduce((sum, field) => sum + controlsIn(field), 1);
    case "array":
      return 1 + (shape.length ?? 0) * controlsIn(shape.elem);
    case "pointer":
      return 1 + controlsIn(shape.elem);
    default:
      return 1;
  }
}

/**
 * @param {(string | Node)[]} title
 * @param {Shape} shape
 * @returns {Input}
 */
function json(title, shape) {
  const control = h("textarea", { rows: "4", spellcheck: "false", placeholder: `a JSON list of ${shape.length} items` });
  return {
    element: h("label", { class: "field" }, h("span", {}, title), control),
    read(path) {
      control.dataset.path = path;
      // Numbers go in quotes, since JavaScript would round those past 2^53.
      const quoted = control.value.replace(/"(?:[^"\\]|\\.)*"|-?\d[\d.e+-]*/gi, (token) => (token[0] === '"' ? token : `"${token}"`));
      try {
        return JSON.parse(quoted.trim() || "null");
      } catch {
        throw new Refusal(`${path}: bad JSON`, path);
      }
    },
  };
}
