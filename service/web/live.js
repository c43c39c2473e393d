// The live view of one stream.

import { subscribe } from "./api.js";
import { byId } from "./dom.js";
import { drawTimeline } from "./timeline.js";
import { limbOf, spoken } from "./words.js";

const TYPES = ["skeleton", "window", "action", "action_end", "body", "status", "pointer"];
const KNEES = [13, 17];
const TRACKED = 2;
const SHOWN_S = 12;
const LINGER_S = 0.8;
const NOBODY_AFTER_MS = 1500;
// With no frame for this long, the timeline runs on by the page's own clock.
const STALLED_MS = 400;

/** Shows a stream's people on the stage, and its recent actions on the timeline. */
export class Live {
  /** True while the stage shows a recording instead. */
  paused = false;
  #stop = () => {};
  #players = new Map();
  #pointers = new Map();
  #legless = new Set();
  #actions = [];
  #now = 0;
  #emptySince = Infinity;
  #isOver = false;
  #frameAt = -Infinity;

  constructor(stage, layouts, onScores) {
    Object.assign(this, { stage, layouts, onScores });
    setInterval(() => {
      if (this.#stalledS && !this.paused) this.#drawTimeline();
    }, STALLED_MS / 2);
  }

  /** Whether frames are arriving with no player in them. */
  get isEmpty() {
    return !this.#stalledS && !this.#players.size;
  }

  /** The seconds since the last frame if the stream has stalled, and otherwise 0. */
  get #stalledS() {
    const stalled = performance.now() - this.#frameAt;
    return stalled > STALLED_MS ? Math.min(stalled / 1000, 3600) : 0;
  }

  /** Whether frames have come with no body in them for a while. */
  get seesNobody() {
    return performance.now() - this.#emptySince > NOBODY_AFTER_MS;
  }

  /** Switches to another stream. */
  follow(stream) {
    this.#stop();
    this.#actions = [];
    this.clear();
    this.#stop = subscribe({ stream, types: TYPES }, (message) => this.#receive(message));
  }

  /** Forgets all players, and clears them from the stage. */
  clear() {
    this.#players.clear();
    this.#pointers.clear();
    this.#emptySince = Infinity;
    this.onScores([]);
    if (this.paused) return;
    this.stage.reset();
    byId("caption").textContent = "";
    this.#drawTimeline();
  }

  #receive(message) {
    const { type, body } = message;
    if (type === "status") this.#isOver = ["ended", "failed"].includes(message.state);
    if (type === "skeleton") this.#showFrame(message);
    else if (type === "window") this.#noteScores(message);
    else if (type === "pointer") this.#pointers.set(body, message.hand && message);
    else if (type === "gap") this.#pointers.clear();
    else if (type === "status" && message.state !== "running") {
      if (message.state === "waiting") this.#actions = []; // Another sender is about to begin.
      this.clear();
    } else if (type === "offline") this.#actions = [];
    else if (type === "body" && message.state === "left") {
      this.#players.delete(body);
      this.#pointers.delete(body);
      this.onScores([...this.#players.values()]);
    } else if (type === "action") {
      this.#actions.push({ ...message, end: null, until: Infinity });
      byId("announcer").textContent =
        `Player ${message.player}: ${spoken(message.label)} ${limbOf(message)}`;
    } else if (type === "action_end") {
      const action = this.#actions.find(({ id }) => id === message.id);
      if (action) Object.assign(action, message, { until: message.t + LINGER_S });
    }
  }

  #noteScores({ body, player, scores, progress }) {
    const hasLegs = !this.#legless.has(body);
    this.#players.set(body, { player, scores, progress, hasLegs });
    this.onScores([...this.#players.values()]);
  }

  #showFrame({ t, layout, bodies, floor, view }) {
    if (t < this.#now) this.#carryOver(t - this.#now);
    this.#now = t;
    this.#frameAt = performance.now();
    this.#actions = this.#actions.filter(({ end }) => end === null || end > t - SHOWN_S);
    this.#emptySince = bodies.length ? Infinity : Math.min(this.#emptySince, this.#frameAt);
    if (this.paused) return;

    const shown = bodies.map((body) => ({
      id: body.id,
      joints: this.layouts[layout].map((pair) => midpoint(body, pair)),
      guessed: guessedJoints(body, this.layouts[layout]),
      player: this.#players.get(body.id)?.player,
      actions: this.#actions.filter((action) => action.body === body.id && t < action.until),
      progress: this.#players.get(body.id)?.progress,
      pointer: this.#pointers.get(body.id),
    }));
    const legless = shown.filter(({ guessed }) => KNEES.every((knee) => guessed.includes(knee)));
    this.#legless = new Set(legless.map(({ id }) => id));
    this.stage.show(shown, { floor, view });
    const synthesised = bodies.some(({ id }) => id === "synthesised");
    byId("caption").textContent = synthesised
      ? "Synthesised performer: no evidence of accuracy"
      : "";
    this.#drawTimeline();
  }

  /** Shifts ended actions when the clock steps back, as in a loop, so that they stay in view. */
  #carryOver(step) {
    for (const action of this.#actions.filter(({ end }) => end !== null)) {
      Object.assign(action, {
        start: action.start + step,
        end: action.end + step,
        until: -Infinity,
      });
    }
  }

  #drawTimeline() {
    const now = this.#now + (this.#isOver ? 0 : this.#stalledS);
    const actions = this.#actions
      .map((action) => ({ ...action, from: action.start, to: action.end ?? this.#now }))
      .filter(({ to }) => to > now - SHOWN_S);
    const [before, last] = this.#isOver ? ["s before", "the end"] : ["s ago", "now"];
    const ticks = [12, 9, 6, 3, 0].map((ago) => [now - ago, ago ? `${ago} ${before}` : last]);
    drawTimeline(actions, now - SHOWN_S, now, ticks);
  }
}

/** The numbers of the common joints that are lost, or that the sensor only guesses at. */
function guessedJoints({ joints, tracking }, pairs) {
  const isGuessed = (index) => !joints[index] || (tracking?.[index] ?? TRACKED) < TRACKED;
  return pairs.flatMap((pair, joint) => (pair.some(isGuessed) ? [joint] : []));
}

/** The point halfway between a pair of joints, or null if either is lost. */
function midpoint({ joints, tracking }, pair) {
  const lost = pair.some((index) => !joints[index]?.some(Boolean) || tracking?.[index] === 0);
  return lost ? null : joints[pair[0]].map((value, axis) => (value + joints[pair[1]][axis]) / 2);
}
