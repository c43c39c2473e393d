// The Replay tab: a dropped recording, with the actions that the current model finds in it.

import { send } from "./api.js";
import { byId, element, handler } from "./dom.js";

const MAX_BYTES = 100 * 2 ** 20;

export function setUpReplay(player, showTab) {
  async function replay(file) {
    if (!file) return;
    showTab("replay");
    byId("replay-actions").replaceChildren();
    const note = Object.assign(byId("replay-note"), { className: "hint", textContent: "Reading…" });
    try {
      if (file.size > MAX_BYTES)
        throw new Error("A file may be up to 100 MB: use kinesic recognize.");
      const response = await send("POST", "v1/replay", { query: { name: file.name }, body: file });
      const recording = await response.json();
      const assumed = recording.assumptions.map((text) => ` Assumed: ${text}.`).join("");
      const count = recording.actions.length;
      note.textContent = `${count || "No"} action${count === 1 ? "" : "s"} in ${file.name}.${assumed}`;
      const rows = recording.actions.map((action) => row(action, recording, file.name));
      byId("replay-actions").replaceChildren(...rows);
      player.open(recording, file.name);
    } catch (error) {
      Object.assign(note, { className: "bad", textContent: error.message });
    }
  }

  function row({ label, start, confidence }, recording, title) {
    const jump = () => {
      player.open(recording, title);
      player.seek(start);
    };
    const button = element(
      "button",
      { onclick: jump },
      element("span", { className: "hint" }, `${start.toFixed(1)} s`),
      element("span", { className: "name" }, label),
      element("span", { className: "hint" }, `${Math.round(100 * confidence)}%`),
    );
    return element("li", {}, button);
  }

  byId("file").onchange = handler(async ({ target }) => {
    await replay(target.files[0]);
    target.value = "";
  });
  for (const type of ["dragover", "dragleave", "drop"]) {
    addEventListener(type, (event) => {
      event.preventDefault();
      document.body.classList.toggle("dragging", type === "dragover");
      if (type === "drop") replay(event.dataTransfer.files[0]);
    });
  }
}
