// Runs the page's actions one at a time, and tells what came of each in a notice
// that stays in view.

import { refusal } from "./api.js";
import { find, h, patch } from "./dom.js";
import { askingText, postOnce, recoveredText } from "./once.js";

/** @import {Child} from "./dom.js" */

/** @typedef {{text: string, bad?: boolean, offer?: Child}} Notice an offer is a button for what to do next */
/** @typedef {<Reply>(route: string, body?: Record<string, unknown>) => Promise<Reply>} Change posts a change, and redraws the page */

const notice = find("#notice", HTMLElement);

/** @param {Notice} [what] */
export function showNotice(what) {
  notice.className = what?.bad ? "error" : "";
  const dismiss = h("button", { class: "link dismiss", "aria-label": "Dismiss", onclick: () => showNotice() }, "×");
  patch(notice, what && [h("span", {}, what.text, " ", what.offer), dismiss]);
}

/**
 * Returns a function that runs an action, and marks a control as busy meanwhile.
 * @param {() => Promise<void>} refresh
 */
export function actor(refresh) {
  /**
   * @param {Event} event is what the user did on the control
   * @param {(change: Change) => Promise<Notice | undefined>} action
   */
  return async (event, action) => {
    event.preventDefault();
    if (notice.ariaBusy) return;
    const control = /** @type {HTMLElement} */ (event.currentTarget);
    let lost = false;
    /** @type {Change} */
    const change = (route, body = {}) =>
      postOnce(route, body, () => {
        lost = true;
        showNotice({ text: askingText, bad: true });
      }).finally(refresh);

    // The notice holds the state, since the action may remove its own control.
    notice.ariaBusy = control.ariaBusy = "true";
    try {
      const done = await action(change);
      showNotice(lost ? { ...done, text: `${recoveredText} ${done?.text ?? ""}` } : done);
    } catch (error) {
      showNotice({ text: refusal(error).message, bad: true });
    } finally {
      notice.ariaBusy = control.ariaBusy = null;
    }
  };
}

/** @typedef {ReturnType<typeof actor>} Act */
