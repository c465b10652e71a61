// The bar's buttons, and forms. One with `data-post` is sent as JSON; the reply says where to go, or what to show.

import { post, signOut, switchLanguage } from "./common.js";
import { spend, unheeded } from "./taps.js";

const refusal = document.getElementById("refusal");
const actions = {
  language: switchLanguage,
  print: () => print(),
  "sign-out": signOut,
};

document.addEventListener("click", ({ target }) => actions[target.closest("[data-action]")?.dataset.action]?.());

// The page as it is now, around a form whose reply a reload would lose.
async function refreshAround(form) {
  const page = new DOMParser().parseFromString(await (await fetch(location.href)).text(), "text/html");
  const twin = [...page.forms].find((each) => each.dataset.post === form.dataset.post);
  if (!twin) return;
  const [shown, fresh] = [form.closest("main"), twin.closest("main")];
  twin.replaceWith(form);
  shown.replaceWith(fresh);
}

async function submit(form, fields) {
  form.ariaBusy = true;
  const reply = await post(form.dataset.post, fields).catch(() => ({ message: refusal.dataset.unsent }));
  refusal.textContent = reply.ok ? "" : reply.message;
  if (reply.id) form.querySelector("[name=id]").value = reply.id;
  if (reply.show) {
    form.querySelector("output").textContent = reply.show;
    await refreshAround(form).catch(() => {});
  } else if (reply.ok && form.isConnected && !form.closest("#live")) {
    // A live page is told by its stream. Any other stays busy until the next has come.
    reply.go ? location.assign(reply.go) : location.reload();
    await new Promise((back) => addEventListener("pageshow", back, { once: true }));
  }
  form.ariaBusy = null;
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.dataset.post) return;
  event.preventDefault();
  if (form.ariaBusy) return unheeded();
  if (form.dataset.confirm && !confirm(form.dataset.confirm)) return;
  spend(submit(form, Object.fromEntries(new FormData(form, event.submitter))));
});
