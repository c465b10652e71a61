// Keeps #live in step with the server, and covers it when the server has gone quiet.

import { aboutToChange } from "./taps.js";

const SILENCE = 3000; // the server beats every second
export const live = document.getElementById("live");
const cover = document.getElementById("lost");
const sent = new WeakMap(); // each part as the server last sent it, whatever the page has done to it since
let source, silence;

export const isLost = () => !cover.hidden;

function patch(shown, fresh) {
  const parts = [...fresh.children];
  if (parts.length !== shown.children.length) return shown.replaceChildren(...parts);
  parts.forEach((part, index) => {
    const old = shown.children[index];
    if ("same" in part.dataset) return;
    if ("parts" in part.dataset && "parts" in old.dataset && old.id === part.id) return patch(old, part);
    const html = part.outerHTML;
    sent.set(html === (sent.get(old) ?? old.outerHTML) ? old : renew(old, part), html);
  });
}

// A link to the same place stays the same element: a tap on a busy tile counts, and a large floor is not laid out anew.
function renew(old, part) {
  if (!part.href || part.getAttribute("href") !== old.getAttribute("href")) {
    old.replaceWith(part);
    return part;
  }
  for (const { name, value } of part.attributes) old.setAttribute(name, value);
  old.replaceChildren(...part.childNodes);
  return old;
}

function expect() {
  clearTimeout(silence);
  silence = setTimeout(async () => {
    cover.hidden = false;
    connect();
    // A stream does not say why it failed. If the sign-in has lapsed, only a reload will help.
    const page = await fetch(location.href, { method: "HEAD" }).catch(() => null);
    if (page?.status === 401) location.reload();
  }, isLost() ? 2 * SILENCE : SILENCE); // a server that has just started is slow to answer
}

function connect() {
  source?.close();
  source = new EventSource(live.dataset.events);
  source.onmessage = (event) => {
    const fresh = document.createElement("template");
    fresh.innerHTML = event.data;
    aboutToChange(live);
    patch(live, fresh.content);
    cover.hidden = true;
    expect();
  };
  source.addEventListener("beat", expect);
  expect();
}

connect();
