// The Watch tab: a live score for each label, and its prototype as "how to do it".

import { get } from "./api.js";
import { byId, element, handler } from "./dom.js";
import { Stage } from "./stage.js";

const PAUSE_FRAMES = 10;

export class Watch {
  #stage = new Stage(byId("how"), { tags: false, distance: 3.7 });
  #rows = new Map();
  #timer = 0;

  setLabels(labels) {
    this.#rows = new Map(labels.map((label) => [label, this.#row(label)]));
    byId("scores").replaceChildren(
      ...[...this.#rows.values()].map(({ button }) => element("li", {}, button)),
    );
    this.#rows.get(labels.includes("wave") ? "wave" : labels[0]).button.click();
  }

  setScores(scores) {
    for (const [label, { fill }] of this.#rows) {
      fill.style.width = `${100 * (Object.hasOwn(scores, label) ? scores[label] : 0)}%`;
    }
  }

  #row(label) {
    const fill = element("span");
    const button = element(
      "button",
      { title: `Show how to do ${label}`, onclick: handler(() => this.#demonstrate(label)) },
      element("span", { className: "name" }, label),
      element("span", { className: "meter" }, fill),
    );
    return { button, fill };
  }

  async #demonstrate(label) {
    for (const [name, { button }] of this.#rows) button.ariaPressed = String(name === label);
    const { rate_hz: rate, poses } = await get("v1/model/prototype", { label });
    byId("how-label").textContent = label;
    clearInterval(this.#timer);
    this.#stage.reset();
    let frame = 0;
    this.#timer = setInterval(() => {
      if (byId("watch").hidden) return;
      const joints = poses[Math.min(frame++ % (poses.length + PAUSE_FRAMES), poses.length - 1)];
      this.#stage.show([
        { id: "prototype", joints: joints.map(([x, y, z]) => [x, y, z + 2.5]), player: 3 },
      ]);
    }, 1000 / rate);
  }
}
