// Builds the form for one message, query or transfer, and sends it.

import { post, refusal } from "./api.js";
import { h, patch } from "./dom.js";
import { fieldsOf, inputFor, textInput } from "./inputs.js";
import { failureLines, receiptRow, whole } from "./rows.js";

/** @import {Child} from "./dom.js" */
/** @import {Answer, Form, Receipt, Shape} from "./types.js" */

/**
 * The fields of a struct stand in the form itself.
 * @param {Shape} shape
 */
function argsOf(shape) {
  if (shape.kind === "struct") return fieldsOf(shape.fields ?? []);
  const { element, read } = inputFor(shape, "value");
  return { elements: [element], read };
}

/**
 * @param {string} program
 * @param {Form} query
 */
export function queryForm(program, query) {
  const args = argsOf(query.args);
  return form("Ask", args.elements, async () => {
    /** @type {Answer} */
    const reply = await post("query", { program, query: query.name, args: args.read("args") });
    return reply.error ? failureLines(reply) : [whole(reply.answer ?? "")];
  });
}

/**
 * @param {string} program
 * @param {Form} message
 * @param {string} sender
 * @param {() => void} sent
 */
export function messageForm(program, message, sender, sent) {
  const args = argsOf(message.args);
  const warning = message.selfOnly && h("p", { class: "muted" }, "Only the program itself may send this, so it will fail.");
  return transactionForm([warning, ...args.elements], message.payable, sender, sent,
    () => ({ to: program, message: message.name, args: args.read("args") }));
}

/**
 * @param {string} sender
 * @param {() => void} sent
 */
export function transferForm(sender, sent) {
  const to = textInput(["To"], "address", "name or 0x…");
  return transactionForm([to.element], true, sender, sent, () => ({ to: to.read("to") }));
}

/**
 * @param {Child[]} inputs
 * @param {boolean} payable
 * @param {string} sender
 * @param {() => void} sent
 * @param {() => Record<string, unknown>} read returns what the inputs add to the request
 */
function transactionForm(inputs, payable, sender, sent, read) {
  const from = textInput(["From"], "address", "name or 0x…");
  const value = textInput(["Value"], "amount", payable ? "such as 1.5 ether" : "not payable");
  const gasLimit = textInput(["Gas limit"], "integer", "default");
  from.control.value = sender;
  from.control.name = "from";
  from.control.setAttribute("list", "senders");
  value.control.name = "value";
  return form("Send", [from.element, ...inputs, h("div", { class: "pair" }, value.element, gasLimit.element)], async () => {
    /** @type {Receipt} */
    const receipt = await post("send", { from: from.read("from"), value: value.read("value"), gasLimit: gasLimit.read("gasLimit"), ...read() });
    sent();
    return [h("ul", {}, receiptRow(receipt))];
  });
}

/**
 * @param {string} verb
 * @param {Child[]} inputs
 * @param {() => Promise<Child[]>} submit returns what to show
 */
function form(verb, inputs, submit) {
  const result = h("div", { class: "result", role: "status" });
  const element = h("form", {}, inputs, h("button", { class: "primary" }, verb), result);
  element.onsubmit = async (event) => {
    event.preventDefault();
    if (element.ariaBusy) return;
    element.ariaBusy = "true";
    for (const control of element.querySelectorAll("[aria-invalid]")) control.ariaInvalid = null;
    try {
      patch(result, await submit());
    } catch (error) {
      const { message, field } = refusal(error);
      patch(result, h("p", { class: "error" }, message));
      const control = element.querySelector(`[data-path="${CSS.escape(field)}"]`);
      if (control instanceof HTMLElement) {
        control.ariaInvalid = "true";
        control.focus();
      }
    } finally {
      element.ariaBusy = null;
    }
  };
  return element;
}
