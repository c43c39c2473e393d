// The Replay tab.

import { send, upload } from "./api.js";
import { byId, element, handler } from "./dom.js";
import { Labelling } from "./labelling.js";
import { markOf, spoken, withoutOptions } from "./words.js";

const MAX_BYTES = 100 * 2 ** 20;

/** Uploads a recording, lists the actions that the current model finds, and plays it. */
export class Replay {
  #file = null;
  #recording = null;
  #reading = Promise.resolve();
  #isReading = false;

  constructor(player, showTab) {
    Object.assign(this, { player, showTab });
    this.labelling = new Labelling(
      player,
      () => this.#listActions(),
      (job) => this.#queued(job),
    );
    player.onAction = (action) => this.labelling.accept(action);
    byId("file").onchange = handler(({ target }) => {
      this.open(target.files[0]);
      target.value = "";
    });
    byId("mirrored").onchange = () => {
      delete this.#file.converted;
      this.#read(true);
    };
    for (const type of ["dragover", "dragleave", "drop"]) {
      addEventListener(type, (event) => {
        event.preventDefault();
        document.body.classList.toggle("dragging", type === "dragover");
        if (type === "drop") this.open(event.dataTransfer.files[0]);
      });
    }
  }

  open(file) {
    if (!file || !this.labelling.mayLeave()) return;
    this.#file = file;
    this.#recording = null;
    this.showTab("replay");
    byId("replay").classList.add("opened");
    byId("drop-text").textContent = "Open another file";
    byId("mirrored").checked = false;
    byId("mirrored-choice").hidden = true;
    this.labelling.open(file, null);
    this.#read(true);
  }

  /** Puts the open file back on the stage, after a visit to another tab. */
  resume() {
    if (!this.#recording) this.player.close();
    else if (!this.player.isShowing(this.#recording))
      this.player.pauseAt(this.#recording, this.#file.name, this.labelling.selectedTime);
  }

  /** Recognises the open file again, after the model has changed. */
  refresh() {
    if (this.#file) this.#read(false);
  }

  #read(play) {
    const file = this.#file;
    this.#queued(() => file === this.#file && this.#show(file, play));
  }

  /** Runs a job after all earlier ones, because the service reads one upload at a time. */
  #queued(job) {
    const done = this.#reading.then(job);
    this.#reading = done.catch(() => {});
    return done;
  }

  /** Has the service read a file, and shows the result or the error. */
  async #show(file, play) {
    play ||= this.player.isShowing(this.#recording);
    byId("replay-actions").replaceChildren();
    byId("replay-warnings").textContent = "";
    byId("assumed").hidden = true;
    const note = Object.assign(byId("replay-note"), { className: "hint", textContent: "Reading…" });
    try {
      if (file.size > MAX_BYTES)
        throw new Error("A file may be up to 100 MB: use kinesic recognize.");
      const recording = await this.#recognise(file);
      if (file !== this.#file) return;
      byId("mirrored-choice").hidden = !file.converted;
      if (file.converted) recording.video = { file, isMirrored: byId("mirrored").checked };
      this.#recording = recording;
      const count = recording.actions.length;
      note.textContent = `${count || "No"} action${count === 1 ? "" : "s"} in ${file.name}.`;
      const assumed = recording.assumptions.map((text) => element("li", {}, withoutOptions(text)));
      byId("assumed").lastElementChild.replaceChildren(...assumed);
      byId("assumed").hidden = !assumed.length;
      byId("replay-warnings").textContent = withoutOptions(recording.warnings.join(" "));
      this.labelling.open(file, recording);
      if (play && !byId("replay").hidden) this.player.open(recording, file.name);
    } catch (error) {
      if (play) this.player.close();
      Object.assign(note, { className: "bad", textContent: error.message });
    }
  }

  /**
   * Uploads a file with a progress bar, and returns its frames and actions.
   *
   * A video is read only once. After that its skeletons, in `file.converted`, are sent instead.
   */
  async #recognise(file) {
    const bar = byId("replay-progress");
    const poll = setInterval(async () => {
      const { done } = await send("GET", "v1/replay/progress").then(
        (response) => response.json(),
        () => ({}),
      );
      Object.assign(bar, { value: done ?? 0, hidden: !done || !this.#isReading });
    }, 400);
    this.#isReading = true;
    try {
      const mirrored = !file.converted && byId("mirrored").checked;
      const query = { name: file.name, ...(mirrored && { mirrored }) };
      const response = await upload("v1/replay", query, file.converted ?? file);
      const recording = await response.json();
      if (recording.converted) file.converted = new Blob([recording.converted]);
      return recording;
    } finally {
      clearInterval(poll);
      this.#isReading = false;
      bar.hidden = true;
    }
  }

  #listActions() {
    const actions = this.#recording?.actions.toSorted((a, b) => a.from - b.from) ?? [];
    byId("replay-actions").replaceChildren(...actions.map((action) => this.#row(action)));
  }

  #row(action) {
    const { label, player, start, from, confidence } = action;
    const jump = () => {
      this.player.open(this.#recording, this.#file.name, from);
      byId("play").focus(); // Otherwise Space would press this button again.
    };
    const button = element(
      "button",
      { onclick: jump },
      element("span", { className: "hint" }, `${start.toFixed(1)} s`),
      element("span", { className: "name" }, spoken(label)),
      element("span", { className: "hint" }, `player ${player} · ${Math.round(100 * confidence)}%`),
    );
    const accept = element("button", {
      className: "accept",
      textContent: "✓",
      ariaLabel: `Accept ${label} at ${start.toFixed(1)} s`,
      title: "Accept it as a label",
      disabled: this.labelling.isSettled(action),
      onclick: () => this.labelling.accept(action),
    });
    const reject = element("button", {
      className: "reject",
      textContent: "✗",
      ariaLabel: `Ignore ${label} at ${start.toFixed(1)} s`,
      title: `It is false: mark that this is no ${spoken(label)}`,
      disabled: accept.disabled,
      onclick: () => this.labelling.add({ ...action, label: markOf(label) }),
    });
    return element("li", {}, button, accept, reject);
  }
}
