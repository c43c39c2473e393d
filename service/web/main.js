// The page's entry point. Sets up the tabs, the stream and model menus, and the stream's state.

import { adviceFor } from "./advice.js";
import { get, send, subscribe } from "./api.js";
import { byId, handler, setOptions, sleep } from "./dom.js";
import { Live } from "./live.js";
import { Player } from "./player.js";
import { Replay } from "./replay.js";
import { outdatedNote } from "./report.js";
import { Stage } from "./stage.js";
import { Teach } from "./teach.js";
import { Watch } from "./watch.js";
import { sentence } from "./words.js";

const TABS = ["watch", "teach", "replay"];

const stage = new Stage(byId("stage"));
const watch = new Watch();
const live = new Live(stage, await layouts(), (scores) => watch.setScores(scores));
const player = new Player(stage, (open) => {
  live.paused = open;
  live.clear();
  showState();
});
const replay = new Replay(player, showTab);
const teach = new Teach(player, live, (file) => replay.open(file), showModels);
const statuses = new Map();
let online = null; // Null until the first connection has worked or failed.
let expectsStatus = true; // False if the service is known to have no stream.
let stream = null;
// The model in use, as it is listed in the menu and as it calls itself.
let model = null;
let running = null;
let canPlayAgain = false;
let chosen = sessionStorage.getItem("stream");
const runs = (name) => statuses.get(name)?.state === "running";

/** Fetches the joint layouts, and retries until the service answers. */
async function layouts() {
  for (;;) {
    const found = await get("v1/layouts").catch(() => sleep(1));
    if (found) return found;
  }
}

function showTab(wanted) {
  for (const name of TABS) {
    byId(name).hidden = name !== wanted;
    Object.assign(byId(`${name}-tab`), {
      ariaSelected: name === wanted,
      tabIndex: name === wanted ? 0 : -1,
    });
  }
  // The stage shows a recording only beside the tab that it belongs to.
  if (wanted === "replay") replay.resume();
  else player.close();
  if (wanted === "teach") handler(() => teach.refresh())();
}

/** Updates the stream's state, any warning about it, and the advice on the stage. */
function showState() {
  const status = statuses.get(stream);
  if (online === null || (online && !status && expectsStatus)) return;
  const liveState = online ? (status?.state ?? "no stream") : "offline";
  const state = online && live.paused ? "not live" : liveState;
  if (byId("state").textContent !== state)
    byId("state").textContent = byId("state").dataset.state = state;
  const finding = state === "running" ? sentence(status.detail) : "";
  byId("state").classList.toggle("doubtful", Boolean(finding));
  if (byId("finding").textContent !== finding) byId("finding").textContent = finding;
  const advice =
    live.paused || !byId("cue").hidden ? null : adviceFor(online, status, live.seesNobody);
  if (advice && status?.state !== "running" && [...statuses.keys()].some(runs))
    advice[1] += " Another stream is running, which you can choose above.";
  byId("advice").hidden = !advice;
  advice?.forEach((text, index) => (byId("advice").children[index].textContent = text));
  byId("how-to-attach").hidden = !online || Boolean(status);
  byId("play-again").hidden = !(canPlayAgain && stream === "default" && state === "ended");
}

/** Shows a stream, and refreshes the menu of streams. */
function follow(name) {
  if (name !== stream) {
    stream = name;
    live.follow(name);
  }
  const wording = (streamName) => {
    const { state } = statuses.get(streamName);
    return ["ended", "failed"].includes(state) ? `${streamName} (${state})` : streamName;
  };
  setOptions(byId("stream"), [...statuses.keys()], stream, wording);
}

/** Updates everything that depends on the model, after a `hello` message. */
async function showModel(hello) {
  replay.refresh();
  const [about, streams] = await Promise.all([get("v1/model"), get("v1/streams")]);
  expectsStatus = streams.length > 0;
  showState();
  const { teaches, replays } = about;
  canPlayAgain = teaches && replays;
  watch.setModel(about);
  byId("model").disabled = byId("teach-tab").hidden = byId("replay-tab").hidden = !teaches;
  running = hello.model;
  if (teaches) await teach.refresh();
  else showModels({ models: [], outdated: [] });
}

/** Updates the menu of models, and says if the one in use is older than the takes. */
function showModels(studio) {
  model = studio.model ?? running ?? "";
  const names = [...new Set([...studio.models, model])];
  const listed = [...byId("model").options].map(({ value }) => value);
  if (String(listed) !== String(names)) setOptions(byId("model"), names);
  byId("model").value = model;
  byId("outdated").hidden = !studio.outdated.includes(model);
  byId("outdated").textContent = outdatedNote(model);
}

/**
 * Records a status, and shows the chosen stream, or else a running one, or else any.
 *
 * A stream that has run on the stage counts as chosen, so the page stays with it when it stops.
 */
function noteStatus(status) {
  statuses.set(status.stream, status);
  const known = [stream, ...statuses.keys()].filter((name) => statuses.has(name));
  follow(statuses.has(chosen) ? chosen : (known.find(runs) ?? known[0]));
  if (runs(stream)) chosen ??= stream;
}

subscribe({ types: ["status"] }, (message) => {
  online = message.type !== "offline";
  if (message.type === "hello") handler(() => showModel(message))();
  if (message.type === "status") noteStatus(message);
  if (!online) {
    statuses.clear();
    expectsStatus = true;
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
  chosen = target.value;
  sessionStorage.setItem("stream", chosen);
  follow(chosen);
};
byId("model").onchange = handler(async ({ target }) => {
  const name = target.value;
  target.value = model; // Show the old model until the service confirms the change.
  await send("PUT", "v1/model", { json: { name } });
});
// Another browser tab may have trained or deleted a model.
addEventListener("focus", () => byId("teach-tab").hidden || teach.refresh().catch(() => {}));
byId("play-again").onclick = handler(() =>
  send("POST", "v1/source/again").catch((error) => {
    if (error.code !== "not_found") throw error; // It already plays, as after a double click.
  }),
);
const host = ["127.0.0.1", "localhost", "[::1]"].includes(location.hostname)
  ? `THIS-MACHINE:${location.port}`
  : location.host;
const socket = `${location.protocol.replace("http", "ws")}//${host}`;
byId("forward").textContent = `kinesic forward ${socket} --token TOKEN --source kinect`;
showTab("watch");
