// The header: the clock, advancing, and snapshots.

import { post, refusal } from "./api.js";
import { find, h, option, patch } from "./dom.js";
import { count, plural } from "./format.js";

/** @import {Advanced, Snapshot, State} from "./types.js" */

const notice = find("#notice", HTMLElement);
const blocks = find("#advance input", HTMLInputElement);
const snapshots = find("#revert select", HTMLSelectElement);

/** @param {State} state */
export function showControls(state) {
  patch(find("#now", HTMLElement), h("b", {}, `Block ${count(state.height)}`),
    ` · ${state.time.slice(0, 19).replace("T", " ")}`, h("span", { class: "zone" }, " UTC"));
  const none = state.snapshots.length === 0;
  patch(snapshots, none ? option("", "none yet") : state.snapshots.map((s) => option(s.id, `${s.id}: block ${count(s.height)}`)));
  snapshots.disabled = find("#go-back", HTMLButtonElement).disabled = none;
}

/** @param {() => Promise<void>} refresh */
export function connectControls(refresh) {
  /** @param {() => Promise<string>} action returns what it did */
  const handler = (action) => async (/** @type {Event} */ event) => {
    event.preventDefault();
    try {
      notice.textContent = await action();
      notice.className = "";
    } catch (error) {
      notice.textContent = refusal(error).message;
      notice.className = "error";
    }
  };

  find("#advance", HTMLFormElement).onsubmit = handler(async () => {
    /** @type {Advanced} */
    const done = await post("advance", { blocks: blocks.value });
    await refresh();
    const summary = `Advanced ${plural(done.blocks, "block")}, and ${plural(done.messages, "message")} ran.`;
    return done.stopped ? `${summary} That is the limit of one advance; advance again to go on.` : summary;
  });

  find("#snapshot", HTMLButtonElement).onclick = handler(async () => {
    /** @type {Snapshot} */
    const taken = await post("snapshot");
    await refresh();
    snapshots.value = taken.id;
    return `Took snapshot ${taken.id} at block ${count(taken.height)}.`;
  });

  find("#revert", HTMLFormElement).onsubmit = handler(async () => {
    /** @type {Snapshot} */
    const restored = await post("revert", { snapshot: snapshots.value });
    await refresh();
    return `Went back to snapshot ${restored.id} at block ${count(restored.height)}.`;
  });
}
