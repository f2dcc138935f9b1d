// The clock and the player's wallet.

import { h } from "./inspect/web/dom.js";
import { count, plural } from "./inspect/web/format.js";

/** @import {Page, View} from "./types.js" */

/**
 * @param {View} view
 * @param {Page} page
 */
export function clock({ height, paused }, page) {
  return [
    h("span", { id: "height", class: paused ? "paused" : "running" }, `Block ${count(height)}`),
    h("button", { id: "pause", onclick: () => page.act(paused ? "clock/resume" : "clock/pause") }, paused ? "Resume" : "Pause"),
    ...[1, 10].map((blocks) => h("button",
      { id: `step-${blocks}`, "data-repeats": true, "aria-label": `+${plural(blocks, "block")}`, onclick: () => page.act("clock/step", { blocks }) },
      `+${blocks}`)),
  ];
}

/** @param {View} view */
export function wallet({ player, players, balance }) {
  /** @param {Event} event */
  const onchange = ({ target }) => {
    if (target instanceof HTMLSelectElement) location.search = `player=${target.value}`;
  };
  return [
    h("select", { id: "player", "aria-label": "Playing as", onchange }, players.map((name) => h("option", { selected: name === player }, name))),
    h("b", { id: "balance", title: balance }, balance.replace(/(\.\d{4})\d+/, "$1")),
  ];
}
