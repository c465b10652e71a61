// A slip's running total. Enter moves on to the next field, for a keypad and for a badge reader.

const form = document.getElementById("slip");
const total = form.querySelector("#total");
const money = new Intl.NumberFormat(document.documentElement.lang, { style: "currency", currency: form.dataset.currency });

function add() {
  const worth = (field) => Number(field.value.replace(",", ".")) * field.dataset.value;
  const sum = [...form.querySelectorAll("[data-value]")].reduce((sum, field) => sum + worth(field), 0);
  if (total) total.textContent = Number.isFinite(sum) ? money.format(sum) : "?";
}

form.addEventListener("input", add);
add();

form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches("input")) return;
  event.preventDefault();
  const fields = [...form.querySelectorAll("input:not([type=hidden]), select, button")];
  const badge = event.target.name.endsWith(" code") && event.target.value.length > 5; // which needs no PIN
  fields[fields.indexOf(event.target) + 1 + badge]?.focus();
});
