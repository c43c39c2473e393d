// The Replay tab: a dropped recording, with the actions that the current model finds in it.

import { send } from "./api.js";
import { byId, element, handler } from "./dom.js";

const MAX_BYTES = 100 * 2 ** 20;

export class Replay {
  #file = null;
  #recording = null;
  #reading = Promise.resolve();

  constructor(player, showTab) {
    this.player = player;
    const choose = (file) => {
      if (!file) return;
      showTab("replay");
      this.#file = file;
      this.#read(true);
    };
    byId("file").onchange = handler(({ target }) => {
      choose(target.files[0]);
      target.value = "";
    });
    for (const type of ["dragover", "dragleave", "drop"]) {
      addEventListener(type, (event) => {
        event.preventDefault();
        document.body.classList.toggle("dragging", type === "dragover");
        if (type === "drop") choose(event.dataTransfer.files[0]);
      });
    }
  }

  /** The model has changed, so what the last one found no longer holds. */
  refresh() {
    if (this.#file) this.#read(false);
  }

  /** One at a time, as the service reads them. */
  #read(play) {
    const file = this.#file;
    this.#reading = this.#reading.then(() => this.#show(file, play));
  }

  async #show(file, play) {
    play ||= this.player.isShowing(this.#recording);
    byId("replay-actions").replaceChildren();
    byId("replay-warnings").textContent = "";
    const note = Object.assign(byId("replay-note"), { className: "hint", textContent: "Reading…" });
    try {
      if (file.size > MAX_BYTES)
        throw new Error("A file may be up to 100 MB: use kinesic recognize.");
      const response = await send("POST", "v1/replay", { query: { name: file.name }, body: file });
      const recording = (this.#recording = await response.json());
      const assumed = recording.assumptions.map((text) => ` Assumed: ${text}.`).join("");
      const count = recording.actions.length;
      note.textContent = `${count || "No"} action${count === 1 ? "" : "s"} in ${file.name}.${assumed}`;
      byId("replay-warnings").textContent = recording.warnings.join(" ");
      const rows = recording.actions
        .toSorted((a, b) => a.from - b.from)
        .map((action) => this.#row(action, recording, file.name));
      byId("replay-actions").replaceChildren(...rows);
      if (play) this.player.open(recording, file.name);
    } catch (error) {
      if (play) this.player.close();
      Object.assign(note, { className: "bad", textContent: error.message });
    }
  }

  #row({ label, player, start, from, confidence }, recording, title) {
    const jump = () => {
      this.player.open(recording, title, from);
      byId("play").focus(); // Or Space would press this button again.
    };
    const button = element(
      "button",
      { onclick: jump },
      element("span", { className: "hint" }, `${start.toFixed(1)} s`),
      element("span", { className: "name" }, label),
      element("span", { className: "hint" }, `player ${player} · ${Math.round(100 * confidence)}%`),
    );
    return element("li", {}, button);
  }
}
