// The Teach tab's form for recording takes.

import { send } from "./api.js";
import { byId, handler, sleep, toast } from "./dom.js";
import { BACKGROUND, spoken } from "./words.js";

const COUNTDOWN_S = 3;

/** Records a series of takes, with a countdown before each. The user can stop at any time. */
export class Recorder {
  #running = null;

  constructor(player, live, onSaved) {
    Object.assign(this, { player, live, onSaved });
    byId("record-form").onsubmit = handler(() => this.#record());
    byId("take-kind").onchange = ({ target }) =>
      (byId("gesture").disabled = target.value === "ignore");
    // Stop on the click, not on submit, which fails validation if a field was emptied meanwhile.
    byId("record").onclick = (event) => {
      if (!this.#running) return;
      event.preventDefault();
      this.#running.abort();
    };
    addEventListener("keydown", ({ key }) => key === "Escape" && this.#running?.abort());
  }

  async #record() {
    if (this.#running) return;
    this.#running = new AbortController();
    const { signal } = this.#running;
    const order = {
      label: byId("gesture").disabled ? BACKGROUND : byId("gesture").value,
      seconds: byId("seconds").valueAsNumber,
      stream: byId("stream").value,
    };
    const count = byId("repeats").valueAsNumber;
    const name = spoken(order.label);
    try {
      await send("POST", "v1/takes/check", { json: order, signal });
      this.player.close();
      byId("record").textContent = "Stop";
      for (let take = 1; take <= count; take++) {
        await this.#countDown(`${name}: take ${take} of ${count}`, signal);
        const timer = showTimeLeft(name, order.seconds);
        await send("POST", "v1/takes", { json: order, signal }).finally(() => clearInterval(timer));
        await this.onSaved(order.label);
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

  /**
   * Counts down to a take, and starts again if the view empties.
   *
   * It waits while nobody is in view, since whoever pressed Record may still be at the keyboard.
   */
  async #countDown(text, signal) {
    do {
      while (this.live.isEmpty) {
        cue(
          "waiting",
          "Nobody in view",
          "Step in front of the sensor. The countdown waits for you.",
        );
        await sleep(0.2, signal);
      }
      for (let left = COUNTDOWN_S; left > 0 && !this.live.isEmpty; left--) {
        cue("", left, text);
        await sleep(1, signal);
      }
    } while (this.live.isEmpty);
  }
}

/** Shows the time left in a take. Returns the interval's id, for the caller to clear. */
function showTimeLeft(name, seconds) {
  const began = performance.now();
  const bar = byId("cue").lastElementChild;
  const show = () => {
    const left = Math.max(0, seconds - (performance.now() - began) / 1000);
    cue("recording", "Go", `${name}: ${Math.ceil(left)} s left`);
    bar.value = left / seconds;
  };
  show();
  return setInterval(show, 100);
}

/** Shows a prompt over the stage, as one large and one small line of text. */
function cue(className, large, small) {
  const [first, second] = Object.assign(byId("cue"), { hidden: false, className }).children;
  if (first.textContent !== String(large)) first.textContent = large;
  if (second.textContent !== small) second.textContent = small;
}
