// The Send panel: picks a program and one of its forms.

import { get } from "./api.js";
import { find, h, option, patch } from "./dom.js";
import { messageForm, queryForm, transferForm } from "./form.js";

/** @import {Account, Forms} from "./types.js" */

export const formPicker = find("#send-form", HTMLSelectElement);
const holder = find("#form", HTMLElement);

/**
 * Forms are made once and never redrawn, so what is typed in them stays.
 * @type {Map<string, HTMLElement>}
 */
const made = new Map();

let loaded = "";
/** @type {Forms} */
let forms = { messages: [], queries: [] };

/**
 * @param {Account | undefined} program none for a plain transfer
 * @param {string} firstAccount
 * @param {() => void} sent
 */
export async function showForm(program, firstAccount, sent) {
  // After going back, another program may be deployed at the same address.
  const identity = program ? `${program.address} ${program.name}` : "transfer";
  if (identity !== loaded) {
    forms = program ? await get("forms", { program: program.address }) : { messages: [], queries: [] };
    loaded = identity;
    formPicker.replaceChildren();
    patch(formPicker,
      !program && option("transfer", "Value alone"),
      forms.messages.length > 0 && h("optgroup", { label: "Messages" }, forms.messages.map((f) => option(`send ${f.name}`, f.name))),
      forms.queries.length > 0 && h("optgroup", { label: "Queries" }, forms.queries.map((f) => option(`ask ${f.name}`, f.name))));
  }
  const key = `${identity} ${formPicker.value}`;
  const sender = holder.querySelector("form")?.elements.namedItem("from");
  const element = made.get(key) ?? build(program, sender instanceof HTMLInputElement ? sender.value : firstAccount, sent);
  made.set(key, element);
  holder.dataset.form = formPicker.value;
  if (holder.firstChild !== element) holder.replaceChildren(element);
}

/**
 * @param {Account | undefined} program
 * @param {string} sender
 * @param {() => void} sent
 */
function build(program, sender, sent) {
  const message = forms.messages.find((f) => `send ${f.name}` === formPicker.value);
  const query = forms.queries.find((f) => `ask ${f.name}` === formPicker.value);
  if (!program) return transferForm(sender, sent);
  if (message) return messageForm(program.address, message, sender, sent);
  if (query) return queryForm(program.address, query);
  return h("p", { class: "empty" }, "This program takes no messages or queries.");
}
