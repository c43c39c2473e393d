// An example to copy: a picture gallery. Swipes scroll it, and `select` chooses a picture.

import { subscribe } from "../client.js";

const NAMES = ["Dawn", "Desert", "Meadow", "Forest", "Lagoon", "Glacier", "Night", "Dusk", "Ember"];
const IN_VIEW = 3;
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
let first = IN_VIEW; // The index of the first picture in view.
let owner = null; // The visitor whose hand controls the cursor.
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

/** The instruction to show the visitor now. */
function hint({ type, detail }) {
  if (type === "offline") return `No connection: ${detail}. Trying again.`;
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
    if (type === "offline") visitors.clear();
    owner = null;
    point({ hand: null });
  } else if (type === "body") {
    if (message.state === "entered") visitors.add(visitor);
    else visitors.delete(visitor);
  } else if (type === "pointer" && mayAct) {
    owner = message.hand ? visitor : null;
    point(message);
  } else if (type === "select" && mayAct) choose(message);
  else if (type === "action" && mayAct && STEPS.has(label)) browse(STEPS.get(label));

  document.body.classList.toggle("offline", type === "offline");
  if (byId("hint").textContent !== hint(message)) byId("hint").textContent = hint(message);
}

const query = new URLSearchParams(location.search);
const types = ["action", "body", "pointer", "select"];
browse(0);
subscribe(
  { types, stream: query.get("stream"), token: query.get("token"), resume: false },
  receive,
);
