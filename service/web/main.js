// Joins the parts: the tabs, the choice of stream and model, and the stream's state.

import { adviceFor } from "./advice.js";
import { get, send, subscribe } from "./api.js";
import { byId, handler, setOptions, sleep } from "./dom.js";
import { Live } from "./live.js";
import { Player } from "./player.js";
import { setUpReplay } from "./replay.js";
import { Stage } from "./stage.js";
import { Teach } from "./teach.js";
import { Watch } from "./watch.js";

const TABS = ["watch", "teach", "replay"];

const stage = new Stage(byId("stage"));
const watch = new Watch();
const live = new Live(stage, await layouts(), (scores) => watch.setScores(scores));
const player = new Player(stage, (open) => {
  live.paused = open;
  live.clear();
  showState();
});
const teach = new Teach(player);
const statuses = new Map();
let online = false;
let stream = null;
let chosenByUser = false;

async function layouts() {
  for (;;) {
    const found = await get("v1/layouts").catch(() => sleep(1));
    if (found) return found;
  }
}

function showTab(chosen) {
  for (const name of TABS) {
    byId(name).hidden = name !== chosen;
    Object.assign(byId(`${name}-tab`), {
      ariaSelected: name === chosen,
      tabIndex: name === chosen ? 0 : -1,
    });
  }
  player.close();
  if (chosen === "teach") handler(() => teach.refresh())();
}

function showState() {
  const status = statuses.get(stream);
  const state = online ? (status?.state ?? "no stream") : "offline";
  if (byId("state").textContent !== state)
    byId("state").textContent = byId("state").dataset.state = state;
  const advice =
    live.paused || !byId("cue").hidden ? null : adviceFor(online, status, live.seesNobody);
  byId("advice").hidden = !advice;
  advice?.forEach((text, index) => (byId("advice").children[index].textContent = text));
}

function follow(name) {
  if (name !== stream) live.follow((stream = name));
  setOptions(byId("stream"), [...statuses.keys()], stream);
}

async function showModel({ model, labels }) {
  watch.setLabels(labels);
  const { teaches } = await get("v1/model");
  const names = teaches ? await get("v1/models") : [];
  setOptions(byId("model"), [...new Set([...names, model])], model);
  byId("model").disabled = byId("teach-tab").hidden = byId("replay-tab").hidden = !teaches;
}

function noteStatus(status) {
  statuses.set(status.stream, status);
  const hasNothing = statuses.get(stream)?.state !== "running";
  follow(
    !stream || (!chosenByUser && hasNothing && status.state === "running") ? status.stream : stream,
  );
}

subscribe({ types: "status" }, (message) => {
  online = message.type !== "offline";
  if (message.type === "hello") handler(() => showModel(message))();
  if (message.type === "status") noteStatus(message);
  if (!online) {
    statuses.clear();
    live.clear();
  }
  showState();
});
setInterval(showState, 500);

for (const name of TABS) {
  byId(`${name}-tab`).onclick = () => showTab(name);
  byId(`${name}-tab`).onkeydown = ({ key }) => {
    const step = { ArrowLeft: TABS.length - 1, ArrowRight: 1 }[key];
    const next = step && byId(`${TABS[(TABS.indexOf(name) + step) % TABS.length]}-tab`);
    if (!next || next.hidden) return;
    next.focus();
    next.click();
  };
}
byId("stream").onchange = ({ target }) => {
  chosenByUser = true;
  follow(target.value);
};
byId("model").onchange = handler(({ target }) =>
  send("PUT", "v1/model", { json: { name: target.value } }),
);
setUpReplay(player, showTab);
showTab("watch");
