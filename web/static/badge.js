// A badge reader types its code and Enter on what looks like a keyboard. None of that may be taken for a key, so
// letters and digits wait until it is clear whose they are.

import { unheeded } from "./taps.js";

const SHORTEST = 6;
// The most ms between two characters of a badge, and so the time for which a key waits.
const HURRIED = 100; // on the keypad, and in an amount, where a dealer's own digits come fast
const USUAL = 300;
const LETTERED = 500; // no key is a letter, so nobody is kept waiting

const isLetter = ({ name }) => /^[a-z]$/i.test(name);

// Returns what to call with each press: its `name`, when it came (`at`), whether it is `hurried`, and whether
// it is for a `pad` that takes badges or loyalty cards itself.
export function badgeReader(onBadge, onKey) {
  let held = [];
  let timer;
  let keyedUntil = 0; // what follows hard on MENU is the rest of a sequence of keys

  function release() {
    const presses = held;
    held = [];
    if (presses.some(isLetter)) unheeded("badge");
    else presses.forEach(onKey);
  }

  addEventListener("pointerdown", release); // a key that waits must not be overtaken by a tap

  return (press) => {
    clearTimeout(timer);
    if (press.pad) {
      [...held, press].forEach(onKey);
      held = [];
    } else if (press.name === "Enter" && held.length >= SHORTEST) {
      onBadge(held.map(({ name }) => name).join(""));
      held = [];
    } else if (isLetter(press) || (/^\d$/.test(press.name) && press.at > keyedUntil)) {
      held.push(press);
      timer = setTimeout(release, held.some(isLetter) ? LETTERED : press.hurried ? HURRIED : USUAL);
    } else {
      const endsBadge = press.name === "Enter" && held.some(isLetter);
      release();
      if (!endsBadge) onKey(press);
      keyedUntil = press.name === "Enter" ? 0 : press.at + HURRIED;
    }
  };
}
