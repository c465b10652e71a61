// The pads: an amount, a card, a player's number, and a staff number with its PIN. Each calls `done` with what was entered.

const LONGEST_STAFF_NUMBER = 5; // anything longer is a badge

export function pad(element, done) {
  const kind = element.dataset.pad;
  return kind === "card" ? cardPad(element, done) : digitPad(element, done, kind);
}

function cardPad(element, done) {
  const [ranks, suits] = element.children;
  const choose = (rank) => {
    element.dataset.rank = rank;
    ranks.hidden = Boolean(rank);
    suits.hidden = !rank;
    for (const label of suits.querySelectorAll("b")) label.textContent = rank.replace("T", "10");
  };
  const tap = (button) => {
    const card = button.dataset.suit && element.dataset.rank + button.dataset.suit;
    choose(button.dataset.rank ?? "");
    if (card) done(card);
  };
  const key = (name) => {
    const row = ranks.hidden ? suits : ranks;
    const button = [...row.children].find(
      (each) => each.dataset.press === name || (name === "-" && "erase" in each.dataset),
    );
    if (button) tap(button);
    return Boolean(button);
  };
  return { tap, key };
}

function digitPad(element, done, kind) {
  const [secret, amount] = [kind === "code", kind === "amount"];
  const output = element.querySelector("output");
  let text = "";
  let code = null; // the staff number, once it is the PIN's turn
  const show = () => {
    const hide = secret && (code !== null || text.length > LONGEST_STAFF_NUMBER);
    const mark = element.querySelector('[data-type="."]').textContent;
    output.textContent = hide ? "•".repeat(text.length) : text.replace(".", mark);
    for (const step of element.querySelectorAll("[data-step]")) {
      step.hidden = (step.dataset.step === "pin") !== (code !== null);
    }
  };
  const enter = () => {
    const typed = text;
    text = "";
    if (!secret) return done(typed);
    if (code === null && typed.length <= LONGEST_STAFF_NUMBER) return (code = typed);
    done(code === null ? { code: typed } : { code, pin: typed });
    code = null;
  };
  const key = (name) => {
    if (name === "Enter" && text) enter();
    else if (["-", "Backspace"].includes(name) && text) text = text.slice(0, -1);
    else if (["-", "Backspace"].includes(name) && code !== null) code = null;
    else if ((amount ? /^[0-9.]$/ : /^[0-9a-z]$/i).test(name)) text = (text + name).slice(0, amount ? 12 : 64);
    else return false;
    show();
    return true;
  };
  const tap = ({ dataset }) => key(dataset.type ?? ("enter" in dataset ? "Enter" : "Backspace"));
  return { tap, key };
}
