// The dealer's screen: touches and keypad presses become keys, sent one at a time and in order.

import { badgeReader } from "./badge.js";
import { keyName, post, signIn, switchLanguage } from "./common.js";
import { isLost, live } from "./live.js";
import { pad } from "./pads.js";
import { counts, spend, unheeded } from "./taps.js";

const PAY_READING = 1000; // ms. A second PAY gives a round up, so there is a CHECK to be read first
const IN_A_ROW = /^([1-7](\.\d)?|BURN)$/; // keys that mean more each time: the next hand, or the next card

const dialog = document.getElementById("sheet");
const toast = document.getElementById("toast");
let queue = Promise.resolve();
let acknowledged = "0.0"; // the state after our own last key, which the stream may not have shown yet
let approving = null; // the press that waits for the floor
let sheetPad = null;
let entry = null; // what a pad has just completed
let toastTimer;

const later = (a, b) => (Number(a.split(".")[1]) >= Number(b.split(".")[1]) ? a : b); // a state is round.entry

function complain(message) {
  if (dialog.open) dialog.querySelector(".error").textContent = message;
  else {
    toast.textContent = message;
    toast.hidden = false;
    clearTimeout(toastTimer);
    toastTimer = setTimeout(() => (toast.hidden = true), 4000);
  }
}

async function send(request) {
  // The id makes a second try harmless, whether or not the first arrived.
  const reply = await post(live.dataset.keys, request).catch(() => post(live.dataset.keys, request));
  toast.hidden = true;
  if (reply.ok) acknowledged = reply.state;
  else if (reply.needs === "floor") {
    approving = { request, about: reply.message };
    await open("reason");
  } else complain(reply.message);
  return reply.ok;
}

const pressed = (key, outcome) => (IN_A_ROW.test(key) ? outcome : spend(outcome, key === "PAY" ? PAY_READING : undefined));

async function press(key, seen, then = "") {
  const id = crypto.getRandomValues(new Uint32Array(3)).join("-");
  const outcome = send({ key, id, state: later(seen.state, acknowledged) }).then((taken) => taken && open(then));
  await pressed(key, outcome);
}

async function open(path) {
  if (!path) return close();
  const response = await fetch(live.dataset.sheets + path);
  if (!response.ok) {
    close();
    return unheeded("idle");
  }
  dialog.innerHTML = await response.text();
  const element = dialog.querySelector(".pad");
  sheetPad = element && pad(element, (entered) => (entry = entered));
  const about = dialog.querySelector(".about");
  about.hidden = !approving;
  about.textContent = approving?.about;
  if (!dialog.open) dialog.showModal();
  document.activeElement.blur();
}

function close() {
  approving = sheetPad = null;
  dialog.close();
}

async function takeEntry(seen) {
  const entered = entry;
  entry = null;
  if (entered === null) return;
  if (typeof entered === "string") {
    const template = dialog.open ? dialog.firstElementChild.dataset.template : "CARD {}";
    await press(template.replace("{}", entered), seen);
  } else if (!approving) complain((await signIn(entered, live.dataset.table)) ?? "");
  else if (await send({ ...approving.request, floor: { ...entered, reason: approving.reason } })) close();
}

async function giveReason(reason) {
  approving.reason = reason;
  await open("approve");
}

async function activate(button, seen) {
  const { key, sheet, action } = button.dataset;
  const padElement = button.closest(".pad");
  if (padElement) {
    (dialog.open ? sheetPad : pad(padElement, (card) => (entry = card))).tap(button);
    await takeEntry(seen);
  } else if (action === "language") switchLanguage();
  else if (action === "sign-out") await post("/sign-out").then(() => location.reload());
  else if (action === "card") location.assign(`${location.pathname}/card`);
  else if (action === "reason") await giveReason(button.querySelector("span").textContent);
  else if (key) await press(key, seen, sheet);
  else await open(sheet);
}

async function typed(name, seen) {
  // Digits spell out a way through the sheets, ahead of the screen.
  if (!counts({ key: name, at: seen.time, means: dialog.open, spelt: dialog.open && /\d/.test(name) })) return;
  const chosen = dialog.open ? dialog.querySelector(".chosen") : null;
  if (name === "Enter" && chosen) return activate(chosen, seen);
  if (sheetPad?.key(name)) {
    chosen?.classList.remove("chosen");
    return takeEntry(seen);
  }
  const buttons = (dialog.open ? dialog : live).querySelectorAll("[data-press]");
  const button = [...buttons].find((each) => each.dataset.press === name && !each.closest(".pad"));
  if (button) return activate(button, seen); // even if it looks disabled: the screen may be a moment behind
  if (dialog.open && ["-", "Backspace"].includes(name)) close();
  else if (dialog.open && name === "+") {
    chosen?.classList.remove("chosen");
    (chosen?.nextElementSibling ?? dialog.querySelector(".option"))?.classList.add("chosen");
  } else unheeded("idle");
}

// What the dealer is looking at as the finger comes down.
const sight = () => ({ state: document.getElementById("top").dataset.state, time: performance.now() });

// Input is handled in turn, so that a quick run of keypad presses finds each sheet already open.
function input(work, seen = sight()) {
  queue = queue.then(() => (isLost() ? unheeded("idle") : work(seen))).catch(() => complain(live.dataset.unsent));
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button, [data-key]");
  if (target === dialog) input(close);
  else if (button && !button.closest("form")) {
    input((seen) => activate(button, seen));
    if (button.dataset.key) pressed(button.dataset.key, queue); // at once, though it may have to wait its turn
  }
});
dialog.addEventListener("cancel", close);
dialog.addEventListener("submit", (event) => {
  event.preventDefault();
  input(() => giveReason(event.target.reason.value));
});

const takeKey = ({ name, seen }) => input(() => typed(name, seen), seen);
const handOver = (code) => input(async () => complain((await signIn({ code }, live.dataset.table)) ?? ""));
const takeKeyOrBadge = badgeReader(handOver, takeKey);

document.addEventListener("keydown", (event) => {
  const name = keyName(event);
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.closest("input")) return;
  if (name.length > 1 && !["Enter", "Backspace"].includes(name)) return;
  event.preventDefault();
  if (event.repeat) return;
  const asked = dialog.open && dialog.querySelector(".pad")?.dataset.pad;
  const hurried = event.code.startsWith("Numpad") || asked === "amount";
  takeKeyOrBadge({ name, at: event.timeStamp, hurried, pad: ["code", "number"].includes(asked), seen: sight() });
});
