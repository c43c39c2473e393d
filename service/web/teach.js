// The Teach tab: the takes, training, and the taught models. The service holds all of their state.

import { download, get, send } from "./api.js";
import { byId, element, handler, setOptions, sleep } from "./dom.js";
import { Recorder } from "./recorder.js";
import { reportOf } from "./report.js";
import { BACKGROUND, spoken } from "./words.js";

const NEAREST = { block: "nearest" };
const NO_BASE = "nothing";
const TICKS = {
  sustained: [
    "goes on",
    "One event for as long as it goes on, like a wave. Held poses are found by themselves.",
  ],
  either_side: ["either side", "It counts with either hand or foot."],
};

export class Teach {
  #shown = {};
  #asked = 0;
  #training = false;
  #played = null;

  constructor(player, live, openInReplay) {
    Object.assign(this, { player, openInReplay });
    new Recorder(player, live, async (label) => {
      await this.refresh();
      const cards = [...byId("takes").children];
      cards.find(({ dataset }) => dataset.label === label.trim())?.scrollIntoView(NEAREST);
    });
    byId("train-form").onsubmit = handler(() => this.#train());
    const name = byId("model-name");
    name.value = localStorage.getItem("model-name") ?? name.value;
    name.oninput = () => localStorage.setItem("model-name", name.value);
    byId("base").onchange = ({ target }) => localStorage.setItem("base", target.value);
    this.#keepFresh();
  }

  async refresh() {
    const asked = ++this.#asked;
    const studio = await get("v1/studio");
    if (asked < this.#asked) return;
    const { takes, recordings, choices, training, models, taught, commands } = studio;
    this.#closeIfGone(takes);
    this.#training = training.state === "running";
    this.#show("takes", [takes, choices], () =>
      Object.entries(choices).map(([label, ticks]) =>
        this.#gestureCard(label, Object.hasOwn(takes, label) ? takes[label] : [], ticks),
      ),
    );
    this.#show("recordings", recordings, () => recordings.map((name) => this.#recordingRow(name)));
    this.#show("report", [this.#training || training, takes, recordings], () =>
      reportOf(training, takes, recordings),
    );
    this.#show("taught", commands, () =>
      taught.map((name) => this.#modelRow(name, commands[name])),
    );
    const bases = [...models.filter((name) => !taught.includes(name)), NO_BASE];
    if (this.#changed("base", bases)) setOptions(byId("base"), bases, localStorage.getItem("base"));
    byId("your-models").hidden = !taught.length;
    byId("no-takes").hidden = Object.keys(choices).length + recordings.length > 0;
    byId("train").disabled = this.#training;
    byId("training").hidden = !this.#training;
    const [bar, stage] = byId("training").children;
    bar.value = training.progress;
    stage.textContent = training.detail;
  }

  /** Another tab may record, delete or train at any time. The header tells of a lost service. */
  async #keepFresh() {
    for (;;) {
      await sleep(this.#training ? 0.3 : 1);
      if (!byId("teach").hidden) await this.refresh().catch(() => {});
    }
  }

  /** A take leaves the stage once it is deleted or renamed, in this tab or in another. */
  #closeIfGone(takes) {
    if (!this.#played || !this.player.isShowing(this.#played.recording)) return;
    const { label, take } = this.#played;
    if (!(Object.hasOwn(takes, label) && takes[label].includes(take))) this.player.close();
  }

  #changed(id, state) {
    const before = this.#shown[id];
    return before !== (this.#shown[id] = JSON.stringify(state));
  }

  /** Only on a change, and with the keyboard's place kept. */
  #show(id, state, children) {
    if (!this.#changed(id, state)) return;
    const focused = byId(id).contains(document.activeElement) && document.activeElement.ariaLabel;
    byId(id).replaceChildren(...children());
    [...byId(id).querySelectorAll("[aria-label]")]
      .find((node) => node.ariaLabel === focused)
      ?.focus();
  }

  #gestureCard(label, names, choices) {
    const ticks = Object.entries(label === BACKGROUND ? {} : TICKS).map(
      ([choice, [text, title]]) => {
        const onchange = handler(async ({ target }) => {
          this.#asked++; // What is on its way is older than this.
          delete this.#shown.takes;
          await send("PATCH", "v1/choices", {
            query: { label },
            json: { [choice]: target.checked },
          });
          await this.refresh();
        });
        const ariaLabel = `${label}: ${text}`;
        const box = element("input", {
          type: "checkbox",
          checked: choices[choice],
          ariaLabel,
          onchange,
        });
        return element("label", { title }, box, ` ${text}`);
      },
    );
    const rename = handler(async () => {
      const name = prompt(`A new name for ${label}:`, label)?.trim();
      if (!name || name === label) return;
      await send("PATCH", "v1/gesture", { query: { label }, json: { name } });
      await this.refresh();
    });
    const ariaLabel = `Rename ${label}`;
    const pencil = element("button", { ariaLabel, title: "Rename", onclick: rename }, "✎");
    const name = element("b", { className: "name" }, spoken(label));
    if (label !== BACKGROUND) name.append(pencil);
    const heading = element("div", { className: "row" }, name, ...ticks);
    const chips = names.map((take, index) => this.#takeChip({ label, take }, `take ${index + 1}`));
    if (!chips.length) chips.push(element("i", { className: "hint" }, "In a labelled recording"));
    const card = element("li", {}, heading, element("div", { className: "chips" }, ...chips));
    card.dataset.label = label;
    return card;
  }

  #takeChip(query, name) {
    const title = `${spoken(query.label)}, ${name}`;
    const play = handler(async () => {
      const recording = await get("v1/take", query);
      for (const frame of recording.frames) frame.t = frame.at; // The sensor's clock says nothing.
      this.#played = { ...query, recording };
      this.player.open(recording, title);
    });
    const remove = handler(async () => {
      if (!confirm(`Delete ${title}?`)) return;
      await send("DELETE", "v1/take", { query });
      await this.refresh();
      byId("gesture").focus();
    });
    return element(
      "span",
      {},
      element(
        "button",
        { ariaLabel: `Play ${title}`, title: query.take, onclick: play },
        `▶ ${name}`,
      ),
      element("button", { ariaLabel: `Delete ${title}`, onclick: remove }, "×"),
    );
  }

  #recordingRow(name) {
    const query = { name };
    const edit = handler(async () => {
      const response = await send("GET", "v1/recording", { query });
      this.openInReplay(new File([await response.blob()], name));
    });
    const remove = handler(async () => {
      if (!confirm(`Delete ${name}?`)) return;
      await send("DELETE", "v1/recording", { query });
      await this.refresh();
    });
    return element(
      "li",
      { className: "row" },
      element("span", { className: "name" }, name),
      element("button", { ariaLabel: `Labels of ${name}`, onclick: edit }, "Labels"),
      element("button", { ariaLabel: `Delete ${name}`, onclick: remove }, "×"),
    );
  }

  async #train() {
    const base = byId("base").value;
    const json = {
      name: byId("model-name").value.trim(),
      base: base === NO_BASE ? null : base || undefined,
    };
    try {
      await send("POST", "v1/training", { json });
    } catch (error) {
      if (error.code !== "exists") throw error;
      if (!confirm(`${error.message} Replace it?`)) return byId("model-name").select();
      await send("POST", "v1/training", { json: { ...json, replace: true } });
    }
    this.player.close();
    await this.refresh();
  }

  #modelRow(name, command) {
    const path = `v1/models/${encodeURIComponent(name)}`;
    const save = handler(async () => download(await send("GET", path), `${name}.kinesic`));
    const remove = handler(async () => {
      if (!confirm(`Delete the model ${name}? Your takes stay.`)) return;
      await send("DELETE", path);
      await this.refresh();
    });
    const row = element(
      "div",
      { className: "row" },
      element("b", { className: "name" }, name),
      element("button", { ariaLabel: `Download ${name}`, onclick: save }, "Download"),
      element("button", { ariaLabel: `Delete ${name}`, onclick: remove }, "Delete"),
    );
    return element("li", {}, row, element("code", { title: "The command that runs it" }, command));
  }
}
