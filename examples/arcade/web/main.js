// Polls the server, sends the player's actions, and draws the chosen game.

import { get, poll, post, refusal } from "./inspect/web/api.js";
import { find, patch } from "./inspect/web/dom.js";
import { clock, wallet } from "./header.js";
import { morra } from "./morra.js";
import { poker } from "./poker.js";
import { tictactoe } from "./tictactoe.js";

/** @import {Page, View} from "./types.js" */

const screens = new Map([["#tictactoe", tictactoe], ["#morra", morra], ["#poker", poker]]);
const stage = find("#stage", HTMLElement);
const refused = find("#refused", HTMLElement);
const player = new URLSearchParams(location.search).get("player") ?? "alice";

/** @type {View | undefined} */
let view;
/** The actions under way. A double click sends only one. */
const sending = new Set();

const refresh = poll(async () => {
  view = await get("state", { player });
  draw();
}, find("#offline", HTMLElement));

/** @type {Page} */
const page = {
  async act(action, fields = {}) {
    const body = { player, action, ...fields };
    const key = JSON.stringify(body);
    if (sending.has(key)) return;
    sending.add(key);
    stage.ariaBusy = "true";
    try {
      /** @type {{refused?: string}} */
      const outcome = await post("act", body);
      refused.textContent = outcome.refused ?? "";
    } catch (error) {
      refused.textContent = refusal(error).message;
    }
    await refresh();
    sending.delete(key);
    stage.ariaBusy = String(sending.size > 0);
  },
  setting: (name) => sessionStorage.getItem(name),
  choose(name, value) {
    sessionStorage.setItem(name, value);
    draw();
  },
  draw,
};

function draw() {
  if (!view) return;
  const chosen = screens.has(location.hash) ? location.hash : "#tictactoe";
  for (const link of find("nav", HTMLElement).querySelectorAll("a")) link.ariaCurrent = link.hash === chosen ? "page" : null;
  document.title = `${player} · gamechain arcade`;
  patch(find("#clock", HTMLElement), clock(view, page));
  patch(find("#wallet", HTMLElement), wallet(view));

  const focused = document.activeElement;
  const playing = stage.contains(focused);
  patch(stage, screens.get(chosen)?.(view, page));
  // When the control in use goes away, the keyboard moves on to the next one,
  // and waits on the prompt until there is one.
  if (playing && (!focused?.isConnected || focused.id === "prompt")) {
    const next = stage.querySelector("[data-next]") ?? stage.querySelector("#prompt");
    if (next instanceof HTMLElement) next.focus({ preventScroll: true });
  }
}

addEventListener("hashchange", () => {
  refused.textContent = "";
  draw();
});
