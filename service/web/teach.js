// The Teach tab.

import { download, get, send } from "./api.js";
import { byId, element, handler, setOptions, sleep } from "./dom.js";
import { Recorder } from "./recorder.js";
import { reportOf } from "./report.js";
import { BACKGROUND, spoken } from "./words.js";

const NEAREST = { block: "nearest" };
const NO_BASE = "nothing";
const CHECKBOXES = {
  sustained: [
    "goes on",
    "One event for as long as it goes on, like a wave. Held poses are found by themselves.",
  ],
  either_side: ["either side", "It counts with either hand or foot."],
};

/** Shows and edits the takes, training and the taught models. The service holds their state. */
export class Teach {
  #shown = {};
  #latestRequest = 0;
  #isTraining = false;
  #played = null;

  /** `onRefresh` is called with the service's state, each time that it is fetched. */
  constructor(player, live, openInReplay, onRefresh) {
    Object.assign(this, { player, openInReplay, onRefresh });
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

  /** Fetches the tab's state and redraws what has changed. An outdated response is ignored. */
  async refresh() {
    const request = ++this.#latestRequest;
    const studio = await get("v1/studio");
    if (request < this.#latestRequest) return;
    const { takes, recordings, choices, training, models, taught, outdated, commands } = studio;
    this.onRefresh(studio);
    this.#closeIfGone(takes);
    this.#isTraining = training.state === "running";
    this.#show("takes", [takes, choices], () =>
      Object.entries(choices).map(([label, options]) =>
        this.#gestureCard(label, Object.hasOwn(takes, label) ? takes[label] : [], options),
      ),
    );
    this.#show("recordings", recordings, () => recordings.map((name) => this.#recordingRow(name)));
    const answer = (use) =>
      handler(async () => {
        await send("POST", "v1/training/answer", { json: { use } });
        await this.refresh();
      });
    this.#show("report", [this.#isTraining || training, takes, outdated, studio.model], () =>
      reportOf(studio, answer),
    );
    this.#show("taught", commands, () =>
      taught.map((name) => this.#modelRow(name, commands[name])),
    );
    const bases = [...models.filter((name) => !taught.includes(name)), NO_BASE];
    if (this.#changed("base", bases)) setOptions(byId("base"), bases, localStorage.getItem("base"));
    byId("your-models").hidden = !taught.length;
    byId("no-takes").hidden = Object.keys(choices).length + recordings.length > 0;
    byId("train").disabled = this.#isTraining;
    byId("training").hidden = !this.#isTraining;
    const [bar, stage] = byId("training").children;
    bar.value = training.progress;
    stage.textContent = training.detail;
  }

  /**
   * Polls the service while this tab is open, since another browser tab may change things.
   *
   * Failures are ignored, because the page's header already shows a lost connection.
   */
  async #keepFresh() {
    for (;;) {
      await sleep(this.#isTraining ? 0.3 : 1);
      if (!byId("teach").hidden) await this.refresh().catch(() => {});
    }
  }

  /** Stops playing a take that has been deleted or renamed, here or in another browser tab. */
  #closeIfGone(takes) {
    if (!this.#played || !this.player.isShowing(this.#played.recording)) return;
    const { label, take } = this.#played;
    if (!(Object.hasOwn(takes, label) && takes[label].includes(take))) this.player.close();
  }

  /** Stores the state for an element's id, and returns whether it differs from the last one. */
  #changed(id, state) {
    const before = this.#shown[id];
    this.#shown[id] = JSON.stringify(state);
    return this.#shown[id] !== before;
  }

  /** Rebuilds an element's children if `state` has changed, and keeps the keyboard focus. */
  #show(id, state, children) {
    if (!this.#changed(id, state)) return;
    const focused = byId(id).contains(document.activeElement) && document.activeElement.ariaLabel;
    byId(id).replaceChildren(...children());
    [...byId(id).querySelectorAll("[aria-label]")]
      .find((node) => node.ariaLabel === focused)
      ?.focus();
  }

  #gestureCard(label, names, choices) {
    const checkboxes = Object.entries(label === BACKGROUND ? {} : CHECKBOXES).map(
      ([choice, [text, title]]) => {
        const onchange = handler(async ({ target }) => {
          this.#latestRequest++; // Ignore any refresh in flight, which predates this change.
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
    const heading = element("div", { className: "row" }, name, ...checkboxes);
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
      // Show times from the take's start, since the sensor's clock means nothing to the user.
      for (const frame of recording.frames) frame.t = frame.at;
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
