// Plays a whole recording on the stage, in place of the live stream: play, pause and scrub.

import { byId } from "./dom.js";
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
    return this.#recording.frames.at(-1).t;
  }

  open(recording, title) {
    this.#recording = recording;
    byId("transport").hidden = false;
    byId("scrub").max = this.#duration;
    byId("caption").textContent = title;
    this.onToggle(true);
    this.stage.reset();
    this.seek(0);
    this.#setPlaying(true);
  }

  close() {
    if (!this.#recording) return;
    this.#setPlaying(false);
    this.#recording = null;
    byId("transport").hidden = true;
    this.onToggle(false);
  }

  seek(time) {
    const { frames, actions } = this.#recording;
    this.#time = time;
    const frame = frames.findLast(({ t }) => t <= time) ?? frames[0];
    const bodies = frame.bodies.map((body, index) => {
      const own = actions.filter((action) => action.body === body.id);
      const current = own.filter(({ start, end }) => start <= time && time <= end + 0.3);
      const labels = current.map(({ label }) => label);
      return { ...body, player: own[0]?.player ?? index + 1, labels };
    });
    this.stage.show(bodies, frame.floor);
    byId("scrub").value = time;
    byId("clock").value = `${time.toFixed(1)} / ${this.#duration.toFixed(1)} s`;
    drawTimeline(actions, 0, this.#duration, (at) => `${at.toFixed(1)} s`, time);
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
