// Playback of a whole recording, in place of the live stream.

import { byId } from "./dom.js";
import { Footage } from "./footage.js";
import { drawTimeline, textWidth } from "./timeline.js";

// A longer recording is shown a part at a time, so that its actions are wide enough to handle.
const VIEW_S = 40;
const TICK_STEPS_S = [0.5, 1, 2, 5, 10, 20, 60];
const LEAST_PX_PER_TICK = 90;

/** The frame that is showing at a playback time. */
export const frameAt = (frames, time) => frames.findLast(({ at }) => at <= time) ?? frames[0];

/** Plays a recording on the stage and the timeline, with play, pause and scrub controls. */
export class Player {
  /** Called with the recording and the span that the timeline shows, or with null on closing. */
  onView = () => {};
  /** Called with an action when it is clicked on the timeline. */
  onAction = () => {};
  #from = 0;
  #recording = null;
  #time = 0;
  #playing = false;
  #animationFrame = 0;
  #footage = new Footage(() => this.#recording && this.seek(this.#time));

  /** `onToggle` is called with true when a recording opens, and with false when it closes. */
  constructor(stage, onToggle) {
    Object.assign(this, { stage, onToggle });
    byId("play").onclick = () => this.#setPlaying(!this.#playing);
    byId("scrub").oninput = ({ target }) => this.seek(target.valueAsNumber);
    byId("back-to-live").onclick = () => this.close();
    addEventListener("resize", () => this.#recording && this.seek(this.#time));
    addEventListener("keydown", (event) => {
      const typing = event.target.matches("button, select, input:not([type=range])");
      if (event.key !== " " || typing || !this.#recording) return;
      event.preventDefault();
      this.#setPlaying(!this.#playing);
    });
  }

  get #duration() {
    return this.#recording.frames.at(-1).at;
  }

  open(recording, title, time = 0) {
    this.#recording = recording;
    this.#footage.open(recording.video?.file);
    byId("transport").hidden = false;
    byId("scrub").max = this.#duration;
    byId("caption").textContent = title;
    this.onToggle(true);
    this.stage.reset();
    this.seek(time);
    this.#setPlaying(true);
  }

  get time() {
    return this.#time;
  }

  pauseAt(recording, title, time) {
    if (!this.isShowing(recording)) this.open(recording, title);
    this.#setPlaying(false);
    this.seek(Math.max(0, Math.min(time, this.#duration)));
  }

  isShowing(recording) {
    return recording !== null && recording === this.#recording;
  }

  close() {
    if (!this.#recording) return;
    this.#setPlaying(false);
    this.#recording = null;
    this.#footage.open(null);
    byId("transport").hidden = true;
    this.onView(null);
    this.onToggle(false);
  }

  /** Shows the frame at a playback time. The clock displays the recording's own time. */
  seek(time) {
    const { frames, actions } = this.#recording;
    this.#time = time;
    const frame = frameAt(frames, time);
    const current = actions.filter(({ from, to }) => from <= time && time <= to + 0.3);
    const bodies = frame.bodies.map((body) => ({
      ...body,
      actions: current.filter((action) => action.body === body.id),
    }));
    this.#footage.follow(time, this.#playing);
    this.stage.show(bodies, frame, this.#footage.isShowing ? this.#recording.video : null);
    byId("scrub").value = time;
    byId("clock").value = `${frame.t.toFixed(1)} / ${frames.at(-1).t.toFixed(1)} s`;
    const width = this.#duration < 1.5 * VIEW_S ? this.#duration : VIEW_S;
    if (time < this.#from || time > this.#from + width) this.#from = time - width / 4;
    this.#from = Math.max(0, Math.min(this.#from, this.#duration - width));
    const from = this.#from;
    const shown = actions.filter((action) => action.to >= from && action.from <= from + width);
    const ticks = roundTicks(frames, from, from + width);
    drawTimeline(shown, from, from + width, ticks, time, (action) => this.onAction(action));
    this.onView(this.#recording, from, from + width);
  }

  #setPlaying(playing) {
    this.#playing = playing;
    byId("play").textContent = playing ? "Pause" : "Play";
    cancelAnimationFrame(this.#animationFrame);
    if (!playing) return this.#footage.follow(this.#time, false);
    if (this.#time >= this.#duration) this.#time = 0;
    let before = performance.now();
    const step = () => {
      const now = performance.now();
      this.seek(Math.min(this.#time + (now - before) / 1000, this.#duration));
      before = now;
      if (this.#time < this.#duration) this.#animationFrame = requestAnimationFrame(step);
      else this.#setPlaying(false);
    };
    this.#animationFrame = requestAnimationFrame(step);
  }
}

/** Returns timeline ticks at round numbers of the recording's own time, which may jump. */
function roundTicks(frames, from, to) {
  const area = byId("lanes");
  // The last tick's text lies to its left, so two texts must fit between two ticks.
  const longest = textWidth(`${Math.round(frameAt(frames, to).t)}.5 s`, area);
  const leastGap = ((to - from) * Math.max(LEAST_PX_PER_TICK, 2 * longest)) / area.clientWidth;
  const step = TICK_STEPS_S.find((seconds) => seconds >= leastGap) ?? TICK_STEPS_S.at(-1);
  const ticks = [];
  frames.forEach(({ t, at }, index) => {
    const until = frames[index + 1]?.at ?? at;
    for (let round = Math.ceil(t / step) * step; at + round - t <= until; round += step) {
      const place = at + round - t;
      const isClear = place - (ticks.at(-1)?.[0] ?? -Infinity) > 0.99 * leastGap;
      if (from <= place && place <= to && isClear) ticks.push([place, `${round} s`]);
    }
  });
  return ticks;
}
