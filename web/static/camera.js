// The camera's set-up page: zones to drag over the live picture, and a running trial of the cards on the table.

import { pause, post } from "./common.js";

const page = document.querySelector("main").dataset;
const { width, height, arc, zones: saved } = JSON.parse(page.setup);
const $ = (id) => document.getElementById(id);
const unit = width / 100;
let zones = structuredClone(Object.keys(saved).length ? saved : arc); // the bank is zone 0

function shape(tag, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.textContent = text;
  return element;
}

function labelled(outline, label, attributes) {
  const [x, y] = [0, 1].map((axis) => outline.reduce((sum, point) => sum + point[axis], 0) / outline.length);
  return [shape("polygon", { points: outline.join(" "), ...attributes }), shape("text", { x, y, "font-size": 2.2 * unit }, label)];
}

function draw() {
  const all = Object.entries(zones);
  const handles = all.flatMap(([zone, outline]) =>
    outline.map(([cx, cy], corner) => shape("circle", { cx, cy, r: 0.8 * unit, "data-zone": zone, "data-corner": corner })),
  );
  const areas = all.flatMap(([zone, outline]) => labelled(outline, zone === "0" ? page.bank : zone, { "data-zone": zone }));
  $("zones").replaceChildren(...areas, ...handles);
  for (const button of $("boxes").children) button.ariaPressed = button.dataset.box in zones;
}

function drag(down) {
  const { zone, corner } = down.target.dataset;
  if (!zone) return;
  const at = (event) => new DOMPoint(event.clientX, event.clientY).matrixTransform($("view").getScreenCTM().inverse());
  const [start, before] = [at(down), zones[zone]];
  const within = (value, most) => Math.round(Math.min(Math.max(value, 0), most));
  $("view").setPointerCapture(down.pointerId);
  $("view").onpointermove = (move) => {
    const now = at(move);
    const shifted = ([x, y]) => [within(x + now.x - start.x, width), within(y + now.y - start.y, height)];
    zones[zone] = before.map((point, index) => (corner === undefined || Number(corner) === index ? shifted(point) : point));
    draw();
  };
  $("view").onlostpointercapture = () => ($("view").onpointermove = null);
}

async function showPictures(image) {
  for (;;) {
    const address = `${page.url}/picture?${Date.now()}`;
    await new Promise((next) => {
      image.onload = image.onerror = next;
      image.setAttribute("href", address);
    });
    await pause(300);
  }
}

async function tryCards() {
  for (;;) {
    const trial = await fetch(`${page.url}/trial`).then((response) => response.json()).catch(() => ({}));
    const cards = (trial.cards ?? []).map((each) => labelled(each.outline, each.card + (each.sure ? "" : "?"), { class: each.sure ? "sure" : "" }));
    $("cards").replaceChildren(...cards.flat());
    $("verdict").textContent = trial.verdict ?? page.lost;
    $("verdict").className = trial.good ? "good" : "";
    await pause(700);
  }
}

function change(edit) {
  edit();
  draw();
}

$("door").onclick = async () => {
  const reply = await post($("door").dataset.url, { closed: !JSON.parse($("door").dataset.closed) });
  if (reply.ok) location.reload();
  else $("message").textContent = reply.message;
};

if ($("view")) {
  $("view").onpointerdown = drag;
  $("arc").onclick = () => change(() => (zones = structuredClone(arc)));
  $("flip").onclick = () =>
    change(() => {
      for (const zone in zones) zones[zone] = zones[zone].map(([x, y]) => [width - x, height - y]);
    });
  $("boxes").onclick = ({ target: { dataset: { box } } }) =>
    box && change(() => (box in zones ? delete zones[box] : (zones[box] = structuredClone(arc[box]))));
  $("save").onclick = async () => {
    const { 0: bank, ...boxes } = zones;
    $("message").textContent = (await post(`${page.url}/layout`, { bank, ...boxes })).message;
  };
  draw();
  showPictures($("view").querySelector("image"));
  tryCards();
}
