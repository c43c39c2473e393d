// Plays a whole recording on the stage, in place of the live stream: play, pause and scrub.

import { byId, named } from "./dom.js";
import { drawTimeline } from "./timeline.js";

export class Player {
  #recording = null;
  #time = 0;
  #playing = false;
  #request = 0;

  constructor(stage, onToggle) {
    Object.assign(this, { stage, onToggle });
    byId("play").onclick = () => this.#setPlaying(!this.#playing);
    byId("scrub").oninput = ({ target }) => this.seek(target.valueAsNumber);
    byId("back-to-live").onclick = () => this.close();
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
    byId("transport").hidden = false;
    byId("scrub").max = this.#duration;
    byId("caption").textContent = title;
    this.onToggle(true);
    this.stage.reset();
    this.seek(time);
    this.#setPlaying(true);
  }

  isShowing(recording) {
    return recording !== null && recording === this.#recording;
  }

  close() {
    if (!this.#recording) return;
    this.#setPlaying(false);
    this.#recording = null;
    byId("transport").hidden = true;
    this.onToggle(false);
  }

  /** `time` is on the playback's own even clock. What is shown is the recording's time. */
  seek(time) {
    const { frames, actions } = this.#recording;
    this.#time = time;
    const frameAt = (moment) => frames.findLast(({ at }) => at <= moment) ?? frames[0];
    const frame = frameAt(time);
    const current = actions.filter(({ from, to }) => from <= time && time <= to + 0.3);
    const bodies = frame.bodies.map((body) => ({
      ...body,
      labels: current.filter((action) => action.body === body.id).map(named),
    }));
    this.stage.show(bodies, frame.floor);
    byId("scrub").value = time;
    byId("clock").value = `${frame.t.toFixed(1)} / ${frames.at(-1).t.toFixed(1)} s`;
    drawTimeline(actions, 0, this.#duration, (at) => `${frameAt(at).t.toFixed(1)} s`, time);
  }

  #setPlaying(playing) {
    this.#playing = playing;
    byId("play").textContent = playing ? "Pause" : "Play";
    cancelAnimationFrame(this.#request);
    if (!playing) return;
    if (this.#time >= this.#duration) this.#time = 0;
    let before = performance.now();
    const step = () => {
      const now = performance.now();
      this.seek(Math.min(this.#time + (now - before) / 1000, this.#duration));
      before = now;
      if (this.#time < this.#duration) this.#request = requestAnimationFrame(step);
      else this.#setPlaying(false);
    };
    this.#request = requestAnimationFrame(step);
  }
}
