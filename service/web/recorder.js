// Recording takes: a countdown before each, and a way to stop at any moment.
import { send } from "./api.js";
import { byId, handler, sleep, toast } from "./dom.js";

const COUNTDOWN_S = 3;

export class Recorder {
  #running = null;

  constructor(player, onSaved) {
    Object.assign(this, { player, onSaved });
    byId("record-form").onsubmit = handler(() => this.#record());
    // Not by the form, whose fields may have been emptied meanwhile.
    byId("record").onclick = (event) => {
      if (!this.#running) return;
      event.preventDefault();
      this.#running.abort();
    };
    addEventListener("keydown", ({ key }) => key === "Escape" && this.#running?.abort());
  }

  async #record() {
    if (this.#running) return;
    const { signal } = (this.#running = new AbortController());
    const order = {
      label: byId("gesture").value,
      seconds: byId("seconds").valueAsNumber,
      stream: byId("stream").value,
    };
    const count = byId("repeats").valueAsNumber;
    try {
      await send("POST", "v1/takes/check", { json: order, signal });
      this.player.close();
      byId("record").textContent = "Stop";
      for (let take = 1; take <= count; take++) {
        for (let left = COUNTDOWN_S; left > 0; left--) {
          cue(left, `${order.label}: take ${take} of ${count}`, false);
          await sleep(1, signal);
        }
        cue("Go", order.label, true);
        await send("POST", "v1/takes", { json: order, signal });
        await this.onSaved();
      }
    } catch (error) {
      if (!signal.aborted) throw error;
      if (byId("cue").className === "recording") toast("Stopped. That take was not saved.");
    } finally {
      this.#running = null;
      byId("record").textContent = "Record";
      Object.assign(byId("cue"), { hidden: true, className: "" });
    }
  }
}

function cue(large, small, recording) {
  const [first, second] = byId("cue").children;
  Object.assign(byId("cue"), { hidden: false, className: recording ? "recording" : "" });
  first.textContent = large;
  second.textContent = small;
}
