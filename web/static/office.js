// The bar's buttons, and forms. One with `data-post` is sent as JSON; the reply says where to go, or what to show.

import { post, signOut, switchLanguage } from "./common.js";

const refusal = document.getElementById("refusal");
const actions = {
  language: switchLanguage,
  print: () => print(),
  "sign-out": signOut,
};

document.addEventListener("click", ({ target }) => actions[target.closest("[data-action]")?.dataset.action]?.());

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!form.dataset.post) return;
  event.preventDefault();
  if (form.dataset.confirm && !confirm(form.dataset.confirm)) return;
  const fields = Object.fromEntries(new FormData(form, event.submitter));
  const reply = await post(form.dataset.post, fields).catch(() => ({ message: refusal.dataset.unsent }));
  refusal.textContent = reply.ok ? "" : reply.message;
  if (!reply.ok || form.closest("#live")) return; // a live page is told by its stream
  if (reply.show) form.querySelector("output").textContent = reply.show;
  else if (reply.go) location.assign(reply.go);
  else location.reload();
});
