// Keeps the inspector's panels in step with the chain.

import { get, poll } from "./api.js";
import { connectControls, showControls } from "./controls.js";
import { find, option, patch } from "./dom.js";
import { List } from "./list.js";
import { accountRow, receiptRow, slotRow, timerRow } from "./rows.js";
import { formPicker, showForm } from "./send.js";

/** @import {Account, State, Timer} from "./types.js" */

const programPicker = find("#send-program", HTMLSelectElement);
const storagePicker = find("#storage-program", HTMLSelectElement);
const tabs = [...find("#tabs", HTMLElement).querySelectorAll("button")];

/** @type {State} */
let state;
/**
 * The program last opened from the accounts, which the pickers may not list.
 * @type {Account | undefined}
 */
let opened;

const refresh = poll(load, find("#offline", HTMLElement));
const receipts = new List("receipts", "Nothing has been sent yet.", receiptRow, refresh);
const timers = new List("timers", "No delayed messages are pending.", (/** @type {Timer} */ t) => timerRow(t, state.blockSeconds), refresh);
const accounts = new List("accounts", "There are no accounts.", (/** @type {Account} */ a) => accountRow(a, openProgram), refresh);
const storage = new List("storage", "Nothing is stored.", slotRow, refresh);

async function load() {
  const before = state?.instance;
  state = await get("state");
  // A restarted server may have other programs under the same names.
  if (before && before !== state.instance) return location.reload();
  const programs = [...state.programs];
  if (opened && programs.length < state.programCount && !programs.some((p) => p.address === opened?.address)) programs.push(opened);

  showControls(state);
  patch(find("#supply", HTMLElement), `Of ${state.minted} minted, ${state.fees} went in fees, and timers hold ${state.held}.`);
  patch(find("#senders", HTMLElement), state.accounts.map((a) => option(a.name)));
  patch(find("#addresses", HTMLElement), [...state.accounts, ...programs].map((a) => option(a.name)));
  patch(programPicker, programs.map((p) => option(p.address, p.name)), option("", "none: a plain transfer"));
  patch(storagePicker, programs.map((p) => option(p.address, p.name)));

  await Promise.all([
    showForm(programs.find((p) => p.address === programPicker.value), state.accounts[0]?.name ?? "", refresh),
    receipts.load(state.revision),
    timers.load(state.revision),
    accounts.load(state.revision),
    storagePicker.value ? storage.load(state.revision, storagePicker.value) : storage.clear(),
  ]);
}

/** @param {Account} program */
async function openProgram(program) {
  opened = program;
  await refresh();
  programPicker.value = storagePicker.value = program.address;
  choosePanel("storage");
  storagePicker.focus();
}

/** @param {string | null} id of the panel that a narrow page shows */
function choosePanel(id) {
  for (const tab of tabs) tab.ariaPressed = String(tab.getAttribute("aria-controls") === id);
  for (const panel of document.querySelectorAll("section")) panel.classList.toggle("chosen", panel.id === id);
  refresh();
}

for (const tab of tabs) tab.onclick = () => choosePanel(tab.getAttribute("aria-controls"));
for (const picker of [programPicker, formPicker, storagePicker]) picker.onchange = refresh;
connectControls(refresh);
