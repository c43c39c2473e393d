// The Teach tab: record takes, train on them, and read the report.

import { get, send } from "./api.js";
import { byId, element, handler, sleep } from "./dom.js";

const COUNTDOWN_S = 3;
const BACKGROUND = "_background";

export class Teach {
  #sustained = new Set(JSON.parse(localStorage.getItem("sustained")) ?? []);
  #takes = [];
  #recording = false;
  #stopping = false;

  constructor(player) {
    this.player = player;
    byId("record-form").onsubmit = handler(() => this.#recordOrStop());
    byId("train-form").onsubmit = handler(() => this.#train());
    addEventListener("keydown", ({ key }) => (this.#stopping ||= key === "Escape"));
  }

  async refresh() {
    await this.#listTakes();
    await this.#followTraining(await get("v1/training"));
  }

  async #recordOrStop() {
    this.#stopping = this.#recording;
    if (this.#recording) return;
    this.player.close();
    this.#recording = true;
    byId("record").textContent = "Stop";
    const order = {
      label: byId("gesture").value,
      seconds: byId("seconds").valueAsNumber,
      stream: byId("stream").value,
    };
    const count = byId("repeats").valueAsNumber;
    try {
      for (let take = 1; take <= count && (await this.#countDown(order, take, count)); take++) {
        cue("Go", order.label, true);
        await send("POST", "v1/takes", { json: order });
        await this.#listTakes();
      }
    } finally {
      this.#recording = false;
      byId("record").textContent = "Record";
      byId("cue").hidden = true;
    }
  }

  /** False if the user stopped it. */
  async #countDown({ label }, take, count) {
    for (let left = COUNTDOWN_S; left > 0 && !this.#stopping; left--) {
      cue(left, `${label}: take ${take} of ${count}`, false);
      await sleep(1);
    }
    return !this.#stopping;
  }

  async #listTakes() {
    const takes = (this.#takes = Object.entries(await get("v1/takes")));
    byId("takes").replaceChildren(
      ...takes.map(([label, names]) => this.#gestureCard(label, names)),
    );
  }

  #gestureCard(label, names) {
    const lasts = element("input", { type: "checkbox", checked: this.#sustained.has(label) });
    lasts.onchange = () => {
      this.#sustained[lasts.checked ? "add" : "delete"](label);
      localStorage.setItem("sustained", JSON.stringify([...this.#sustained]));
    };
    const title =
      "One event for as long as it goes on, like a wave. Held poses are found by themselves.";
    const heading = element(
      "div",
      { className: "row" },
      element("b", { className: "name" }, label),
      element("label", { title, hidden: label === BACKGROUND }, lasts, " sustained"),
    );
    const chips = names.map((take, index) => this.#takeChip({ label, take }, `take ${index + 1}`));
    return element("li", {}, heading, element("div", { className: "chips" }, ...chips));
  }

  #takeChip(query, name) {
    const title = `${query.label}, ${name}`;
    const play = handler(async () => this.player.open(await get("v1/take", query), title));
    const remove = handler(async () => {
      if (!confirm(`Delete ${title}?`)) return;
      await send("DELETE", "v1/take", { query });
      await this.#listTakes();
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

  async #train() {
    const sustained = this.#takes
      .map(([label]) => label)
      .filter((label) => this.#sustained.has(label));
    const json = { name: byId("model-name").value.trim(), sustained };
    this.player.close();
    await this.#followTraining(await (await send("POST", "v1/training", { json })).json());
  }

  async #followTraining(training) {
    const [bar, stage] = byId("training").children;
    byId("report").replaceChildren();
    try {
      for (; training.state === "running"; training = await get("v1/training")) {
        byId("train").disabled = true;
        byId("training").hidden = false;
        bar.value = training.progress;
        stage.textContent = training.detail;
        await sleep(0.3);
      }
    } finally {
      byId("train").disabled = false;
      byId("training").hidden = true;
    }
    byId("report").replaceChildren(...report(training, (line) => this.#naming(line)));
  }

  /** The report names a take by its file, and this page by its number. */
  #naming(line) {
    for (const [label, names] of this.#takes) {
      const index = names.findIndex((name) => line.includes(`/${name} looks`));
      if (index >= 0) return line.replace(/^.* looks/, () => `${label}, take ${index + 1}, looks`);
    }
    return line;
  }
}

function cue(large, small, recording) {
  const [first, second] = byId("cue").children;
  Object.assign(byId("cue"), { hidden: false, className: recording ? "recording" : "" });
  first.textContent = large;
  second.textContent = small;
}

function report({ state, model, detail, report }, naming) {
  if (state === "failed") return [element("p", { className: "bad" }, `Not trained: ${detail}`)];
  if (state !== "done") return [];
  const rows = report.gestures.map(({ name, kind, checked, recognised }) =>
    element(
      "div",
      { className: "row" },
      element("b", { className: "name" }, name),
      element("span", { className: "hint" }, kind),
      element(
        "span",
        { className: checked && recognised === checked ? "good" : "doubtful" },
        checked ? `${recognised} of ${checked}` : "not checked",
      ),
    ),
  );
  return [
    element("p", { className: "hint" }, `${model} is ready. Left-out takes that it recognised:`),
    ...rows,
    ...report.advice.map((line) => element("p", { className: "doubtful" }, naming(line))),
    element("button", { onclick: handler(() => download(model)) }, "Download the model"),
  ];
}

async function download(model) {
  const href = URL.createObjectURL(await (await send("GET", `v1/models/${model}`)).blob());
  element("a", { href, download: `${model}.kinesic` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
