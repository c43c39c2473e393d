// An example to copy: a picture gallery. Swipes scroll it, and `select` chooses a picture.
// Copy this folder, and serve the copy with `kinesic serve --site FOLDER`.

import { subscribe } from "../client.js";

const NAMES = ["Dawn", "Desert", "Meadow", "Forest", "Lagoon", "Glacier", "Night", "Dusk", "Ember"];
const IN_VIEW = 3;
const STATUS_WAIT_MS = 500;
const ANSWER_WAIT_MS = 4000;
const STEPS = new Map([
  ["swipe_left", 1],
  ["swipe_right", -1],
]);
const byId = (id) => document.getElementById(id);
const pictures = NAMES.map((textContent, index) => {
  const picture = Object.assign(document.createElement("li"), { textContent });
  picture.style.setProperty("--hue", 40 * index);
  return byId("pictures").appendChild(picture);
});
const dots = NAMES.map(() => byId("dots").appendChild(document.createElement("span")));

const visitors = new Set();
const statuses = new Map(); // The latest `status` of each stream.
let first = IN_VIEW; // The index of the first picture in view.
let owner = null; // The visitor whose hand controls the cursor.
let pause = 0;
let canSwipe = false;
let dwells = false; // Whether the service selects when a hand is held still.

/** Scrolls the gallery by `step` pictures. */
function browse(step) {
  first = Math.max(0, Math.min(first + step, NAMES.length - IN_VIEW));
  byId("pictures").style.setProperty("--first", first);
  const isAside = (index) => index < first || index >= first + IN_VIEW;
  for (const row of [pictures, dots])
    row.forEach((node, index) => node.classList.toggle("aside", isAside(index)));
}

/** The index of the picture under a pointer's `x`. Pictures span 8% to 92% of the width. */
function pictureAt(x) {
  return first + Math.max(0, Math.min(Math.floor((x - 0.08) / 0.28), IN_VIEW - 1));
}

/** Moves the cursor to a `pointer` message's position, and highlights the picture under it. */
function point({ hand, x, y, press, dwell }) {
  const cursor = Object.assign(byId("cursor"), { hidden: !hand });
  Object.assign(cursor.style, { left: `${100 * x}%`, top: `${100 * y}%` });
  cursor.style.setProperty("--filled", Math.max(press, dwell));
  dwells ||= dwell > 0;
  const pointed = hand ? pictureAt(x) : -1;
  pictures.forEach((picture, index) => picture.classList.toggle("pointed", index === pointed));
}

function choose({ x }) {
  pictures.forEach((picture, index) => (picture.ariaCurrent = index === pictureAt(x)));
  byId("title").textContent = `You chose ${NAMES[pictureAt(x)]}`;
}

/** Why the gallery cannot be used now, or "" if it can. */
function fault({ type, detail }) {
  if (type === "offline") return `No connection: ${detail}. Trying again.`;
  const all = [...statuses.values()];
  if (all.some(({ state }) => state === "running")) return "";
  return all.length ? `The sensor sends nothing: ${all.at(-1).detail}.` : "No sensor is connected.";
}

/** The instruction to show the visitor now. */
function hint() {
  if (!visitors.size) return "Step in front of the sensor.";
  if (owner) return dwells ? "Hold your hand still to choose." : "Push forward to choose.";
  return `Raise a hand in front of you to point${canSwipe ? ", or swipe to see more" : ""}.`;
}

function receive(message) {
  const { type, label } = message;
  const visitor = `${message.stream}/${message.body}`;
  const mayAct = owner === null || owner === visitor;
  if (type === "hello") {
    canSwipe = [...STEPS.keys()].every((swipe) => message.labels.includes(swipe));
    byId("note").textContent = canSwipe
      ? ""
      : `The model ${message.model} has no swipes, so the other pictures cannot be reached.`;
  } else if (type === "offline" || type === "gap") {
    if (type === "offline") for (const known of [visitors, statuses]) known.clear();
    owner = null;
    point({ hand: null });
  } else if (type === "status") statuses.set(message.stream, message);
  else if (type === "body") {
    if (message.state === "entered") visitors.add(visitor);
    else visitors.delete(visitor);
  } else if (type === "pointer" && mayAct) {
    owner = message.hand ? visitor : null;
    point(message);
  } else if (type === "select" && mayAct) choose(message);
  else if (type === "action" && mayAct && STEPS.has(label)) browse(STEPS.get(label));

  // The statuses follow `hello`, so they are given a moment before their lack is called a fault.
  clearTimeout(pause);
  pause = setTimeout(showHint, type === "hello" ? STATUS_WAIT_MS : 0, message);
}

function showHint(message) {
  const trouble = fault(message);
  const text = trouble || hint();
  document.body.classList.toggle("out-of-order", Boolean(trouble));
  if (byId("hint").textContent !== text) byId("hint").textContent = text;
}

/** Resolves to a token that the service accepts, and asks for one until it does. */
async function token() {
  for (;;) {
    const known = sessionStorage.getItem("token") ?? "";
    const address = `../v1/streams?${new URLSearchParams({ token: known })}`;
    const { status } = await fetch(address, { signal: AbortSignal.timeout(ANSWER_WAIT_MS) });
    if (status !== 401) return known;
    byId("wrong-token").hidden = !known;
    byId("login").showModal();
    await new Promise((resolve) => (byId("login").onclose = resolve));
    sessionStorage.setItem("token", byId("token").value.trim());
  }
}

const query = new URLSearchParams(location.search);
if (query.has("token")) sessionStorage.setItem("token", query.get("token"));
const types = ["status", "action", "body", "pointer", "select"];
browse(0);
subscribe({ types, stream: query.get("stream"), token, resume: false }, receive);
