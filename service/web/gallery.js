// An example to copy: a gallery that is browsed by swiping and chosen from by pushing.

const NAMES = ["Dawn", "Desert", "Meadow", "Forest", "Lagoon", "Glacier", "Night", "Dusk", "Ember"];
const IN_VIEW = 3;
const [strip, cursor, title, note] = ["pictures", "cursor", "title", "note"].map((id) =>
  document.getElementById(id),
);
const pictures = NAMES.map((textContent, index) => {
  const picture = Object.assign(document.createElement("li"), { textContent });
  picture.style.setProperty("--hue", 40 * index);
  return strip.appendChild(picture);
});

let first = IN_VIEW;
let column = 1;
let owner = null; // Whose hand has the cursor.
let pressedAt = -Infinity;

function browse(step) {
  first = Math.max(0, Math.min(first + step, NAMES.length - IN_VIEW));
  strip.style.setProperty("--first", first);
}

function choose() {
  pictures.forEach((picture, index) => (picture.ariaCurrent = index === first + column));
  title.textContent = `You chose ${NAMES[first + column]}`;
}

function point({ hand, x, y, press, t }, who) {
  if (owner && owner !== who) return;
  owner = hand && who;
  cursor.hidden = !hand;
  if (hand) column = Math.min(Math.floor(x * IN_VIEW), IN_VIEW - 1);
  pictures.forEach((picture, index) =>
    picture.classList.toggle("pointed", Boolean(hand) && index === first + column),
  );
  Object.assign(cursor.style, { left: `${100 * x}%`, top: `${100 * y}%` });
  cursor.style.setProperty("--press", press);
  if (press === 1) {
    pressedAt = t;
    choose();
  }
}

function receive(message) {
  const { type, label, start } = message;
  if (type === "pointer") point(message, `${message.stream}/${message.body}`);
  else if (type === "gap") owner = null;
  else if (type === "hello") note.textContent = `Connected to ${message.model}`;
  else if (label === "swipe_left") browse(1);
  else if (label === "swipe_right") browse(-1);
  // A push from a hanging arm never points, and one that does has chosen already.
  else if (label === "push" && Math.abs(start - pressedAt) > 2) choose();
}

function connect() {
  const url = new URL(`v1/events${location.search}`, location.href.replace(/^http/, "ws"));
  url.searchParams.set("types", "action,pointer");
  const socket = new WebSocket(url);
  socket.onmessage = ({ data }) => receive(JSON.parse(data));
  socket.onclose = () => {
    note.textContent =
      "No connection. Trying again. If the service has a token, add ?token= to this address.";
    [owner, cursor.hidden] = [null, true];
    setTimeout(connect, 1000);
  };
}

browse(0);
connect();
