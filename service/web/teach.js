// The Teach tab: the takes, training, and the taught models. The service holds all of their state.
import { download, get, send } from "./api.js";
import { byId, element, handler, setOptions, sleep } from "./dom.js";
import { BACKGROUND } from "./labels.js";
import { Recorder } from "./recorder.js";
import { reportOf } from "./report.js";

const NO_BASE = "nothing";
const TICKS = {
  sustained: [
    "sustained",
    "One event for as long as it goes on, like a wave. Held poses are found by themselves.",
  ],
  either_side: ["either side", "It counts with either hand or foot."],
};

export class Teach {
  #shown = {};
  #asked = 0;
  #training = false;

  constructor(player, openInReplay) {
    Object.assign(this, { player, openInReplay });
    new Recorder(player, () => this.refresh());
    byId("train-form").onsubmit = handler(() => this.#train());
    const name = byId("model-name");
    name.value = localStorage.getItem("model-name") ?? name.value;
    name.oninput = () => localStorage.setItem("model-name", name.value);
    byId("base").onchange = ({ target }) => localStorage.setItem("base", target.value);
    this.#keepFresh();
  }

  async refresh() {
    const asked = ++this.#asked;
    const { takes, recordings, choices, training, models, taught } = await get("v1/studio");
    if (asked < this.#asked) return;
    this.#training = training.state === "running";
    this.#show("takes", [takes, choices], () =>
      Object.entries(choices).map(([label, ticks]) =>
        this.#gestureCard(label, Object.hasOwn(takes, label) ? takes[label] : [], ticks),
      ),
    );
    this.#show("recordings", recordings, () => recordings.map((name) => this.#recordingRow(name)));
    this.#show("report", [this.#training || training, takes], () => reportOf(training, takes));
    this.#show("taught", taught, () => taught.map(modelRow));
    const bases = [...models.filter((name) => !taught.includes(name)), NO_BASE];
    if (this.#changed("base", bases)) setOptions(byId("base"), bases, localStorage.getItem("base"));
    byId("taught-title").hidden = !taught.length;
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
    const heading = element(
      "div",
      { className: "row" },
      element("b", { className: "name" }, label),
      ...ticks,
    );
    const chips = names.map((take, index) => this.#takeChip({ label, take }, `take ${index + 1}`));
    if (!chips.length) chips.push(element("i", { className: "hint" }, "In a labelled recording"));
    return element("li", {}, heading, element("div", { className: "chips" }, ...chips));
  }

  #takeChip(query, name) {
    const title = `${query.label}, ${name}`;
    const play = handler(async () => this.player.open(await get("v1/take", query), title));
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
}

function modelRow(name) {
  const onclick = handler(async () =>
    download(await send("GET", `v1/models/${encodeURIComponent(name)}`), `${name}.kinesic`),
  );
  return element(
    "li",
    { className: "row" },
    element("span", { className: "name" }, name),
    element("button", { ariaLabel: `Download ${name}`, onclick }, "Download"),
  );
}
