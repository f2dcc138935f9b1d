// Builds the form for one message, query or transfer, and sends it.

import { post, refusal } from "./api.js";
import { h, patch } from "./dom.js";
import { textInput } from "./fields.js";
import { fieldsOf, inputFor } from "./inputs.js";
import { askingText, postOnce, recoveredText } from "./once.js";
import { failureLines, receiptRow } from "./receipts.js";
import { whole } from "./values.js";

/** @import {Child} from "./dom.js" */
/** @import {Answer, Form, OtherRoute, Receipt, Shape} from "./types.js" */

/**
 * Returns the inputs for a message. A struct's fields need no box around them.
 * @param {Shape} shape
 */
function argsOf(shape) {
  if (shape.kind === "struct") return fieldsOf(shape.fields ?? []);
  const { element, read } = inputFor(shape, "value");
  return { elements: [element], read };
}

/** @param {{selfOnly: boolean}} route */
function warningFor({ selfOnly }) {
  return selfOnly && h("p", { class: "muted" }, "Only the program itself may send this, so it will fail.");
}

/**
 * @param {string} program
 * @param {Form} query
 */
export function queryForm(program, query) {
  const args = argsOf(query.args);
  return form("Ask", args.elements, async () => {
    /** @type {Answer} */
    const reply = await post("query", { program, query: query.name, args: args.read("args"), whole: true });
    return reply.error ? failureLines(reply) : [whole(reply.answer ?? "")];
  });
}

/**
 * @param {string} program
 * @param {Form} message
 * @param {() => Promise<void>} refresh
 */
export function messageForm(program, message, refresh) {
  const args = argsOf(message.args);
  return transactionForm([warningFor(message), ...args.elements], message.payable, refresh,
    () => ({ to: program, message: message.name, args: args.read("args") }));
}

/**
 * Makes the form that sends value alone to a program's OnOther route.
 * @param {string} program
 * @param {OtherRoute} route
 * @param {() => Promise<void>} refresh
 */
export function paymentForm(program, route, refresh) {
  return transactionForm([warningFor(route)], route.payable, refresh, () => ({ to: program }));
}

/** @param {() => Promise<void>} refresh */
export function transferForm(refresh) {
  const to = textInput(["To"], "address");
  return transactionForm([to.element], true, refresh, () => ({ to: to.read("to") }));
}

/**
 * @param {Child[]} inputs
 * @param {boolean} payable
 * @param {() => Promise<void>} refresh
 * @param {() => Record<string, unknown>} read returns what the inputs add to the request
 */
function transactionForm(inputs, payable, refresh, read) {
  const from = textInput(["From"], "address");
  const value = textInput(["Value"], "amount", payable ? undefined : "not payable");
  const gasLimit = textInput(["Gas limit"], "integer", "default");
  from.control.name = "from";
  from.control.setAttribute("list", "senders");
  value.control.name = "value";
  return form("Send", [from.element, ...inputs, h("div", { class: "pair" }, value.element, gasLimit.element)], async (show) => {
    const request = { from: from.read("from"), value: value.read("value"), gasLimit: gasLimit.read("gasLimit"), ...read() };
    let lost = false;
    /** @type {Receipt} */
    const receipt = await postOnce("send", request, () => {
      lost = true;
      show(h("p", { class: "error" }, askingText));
    });
    await refresh();
    return [lost && h("p", {}, recoveredText), h("ul", {}, receiptRow(receipt))];
  });
}

/**
 * @param {string} verb
 * @param {Child[]} inputs
 * @param {(show: (progress: Child) => void) => Promise<Child[]>} submit returns what to show
 */
function form(verb, inputs, submit) {
  const result = h("div", { class: "result", role: "status" });
  const button = h("button", { class: "primary" }, verb);
  const element = h("form", {}, inputs, button, result);
  /** @param {...Child} content */
  const show = (...content) => {
    result.replaceChildren();
    patch(result, content);
    result.scrollIntoView({ block: "nearest" });
  };
  /** @param {boolean} busy */
  const setBusy = (busy) => {
    // A disabled button would lose the focus.
    element.ariaBusy = button.ariaDisabled = busy ? "true" : null;
    button.textContent = busy ? `${verb}ing…` : verb;
  };
  element.onsubmit = async (event) => {
    event.preventDefault();
    if (element.ariaBusy) return;
    setBusy(true);
    clearMarks(element);
    try {
      show(...(await submit(show)));
    } catch (error) {
      const { message, field } = refusal(error);
      show(h("p", { class: "error" }, message));
      mark(element, field, message);
    } finally {
      setBusy(false);
    }
  };
  return element;
}

/**
 * Puts the reason for a refusal under the input at fault, and brings both into view.
 * @param {HTMLElement} form
 * @param {string} path of the value at fault, which may be inside a list that one input holds
 * @param {string} message
 */
function mark(form, path, message) {
  const control = [...form.querySelectorAll("[data-path]")].find((control) => {
    const own = control.getAttribute("data-path");
    return control.checkVisibility() && (path === own || path.startsWith(`${own}[`));
  });
  if (!(control instanceof HTMLElement)) return;
  control.ariaInvalid = "true";
  control.after(h("span", { class: "error problem" }, message.replace(`${control.dataset.path}: `, "")));
  control.focus({ preventScroll: true });
  control.parentElement?.scrollIntoView({ block: "nearest" });
}

/** @param {HTMLElement} form */
function clearMarks(form) {
  for (const control of form.querySelectorAll("[aria-invalid]")) control.ariaInvalid = null;
  for (const problem of form.querySelectorAll(".problem")) problem.remove();
}

/**
 * Removes what a form shows of its last use, and leaves what is typed in it.
 * @param {HTMLElement} form
 */
export function clearResult(form) {
  clearMarks(form);
  form.querySelector(".result")?.replaceChildren();
}
