// An example to copy: a gallery that is browsed by swiping, and chosen from with `select`.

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
let first = IN_VIEW;
let owner = null; // Whose hand has the cursor.
let canSwipe = false;
let dwells = false;

function browse(step) {
  first = Math.max(0, Math.min(first + step, NAMES.length - IN_VIEW));
  byId("pictures").style.setProperty("--first", first);
  for (const row of [pictures, dots])
    row.forEach((each, i) => each.classList.toggle("aside", i < first || i >= first + IN_VIEW));
}

/** The picture under a pointer's `x`. The pictures in view span from 8% to 92% of the width. */
function pictureAt(x) {
  return first + Math.max(0, Math.min(Math.floor((x - 0.08) / 0.28), IN_VIEW - 1));
}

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

function hint({ type, detail }) {
  if (type === "offline") return `No connection: ${detail}. Trying again.`;
  if (!visitors.size) return "Step in front of the sensor.";
  if (owner) return dwells ? "Hold your hand still to choose." : "Push forward to choose.";
  return `Raise a hand in front of you to point${canSwipe ? ", or swipe to see more" : ""}.`;
}

function receive(message) {
  const { type, label } = message;
  const who = `${message.stream}/${message.body}`;
  const mayAct = owner === null || owner === who;
  if (type === "hello") {
    canSwipe = [...STEPS.keys()].every((swipe) => message.labels.includes(swipe));
    byId("note").textContent = canSwipe
      ? ""
      : `The model ${message.model} has no swipes, so the other pictures cannot be reached.`;
  } else if (type === "offline" || type === "gap") {
    if (type === "offline") visitors.clear();
    owner = null;
    point({ hand: null });
  } else if (type === "body") visitors[message.state === "entered" ? "add" : "delete"](who);
  else if (type === "pointer" && mayAct) {
    owner = message.hand ? who : null;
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
