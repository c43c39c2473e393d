// The Watch tab: a live score for each label, and its prototype as "how to do it".

import { get } from "./api.js";
import { byId, colourOf, element, handler } from "./dom.js";
import { Stage } from "./stage.js";
import { spoken } from "./words.js";

const PAUSE_FRAMES = 10;
const TELLING = 0.3;

export class Watch {
  #stage = new Stage(byId("how"), { tags: false, distance: 3.7 });
  #rows = new Map();
  #timer = 0;

  setLabels(labels) {
    this.#rows = new Map(labels.map((label) => [label, this.#row(label)]));
    byId("scores").replaceChildren(
      ...[...this.#rows.values()].map(({ button }) => element("li", {}, button)),
    );
    this.#rows.get(labels.includes("wave") ? "wave" : labels[0])?.button.click();
  }

  /** Each label shows the best of everyone's scores, in the colour of whose it is. */
  setScores(everyone) {
    const players = everyone.toSorted((a, b) => a.player - b.player);
    const names = players.map(({ player }) => `player ${player}`).join(", ");
    const whom = players.length > 2 ? `${players.length} players` : names;
    byId("scores-of").textContent = whom && `of ${whom}`;
    for (const [label, { fill, whose }] of this.#rows) {
      const of = (each) => (each && Object.hasOwn(each.scores, label) ? each.scores[label] : 0);
      const best = players.toSorted((a, b) => of(b) - of(a))[0];
      Object.assign(fill.style, {
        width: `${100 * of(best)}%`,
        background: colourOf(best?.player),
      });
      whose.textContent = players.length > 1 && of(best) > TELLING ? `player ${best.player}` : "";
    }
  }

  #row(label) {
    const fill = element("span");
    const whose = element("span", { className: "hint" });
    const button = element(
      "button",
      {
        title: `Show how to do it. Programs get it as ${label}`,
        onclick: handler(() => this.#demonstrate(label)),
      },
      element("span", { className: "name" }, spoken(label)),
      whose,
      element("span", { className: "meter" }, fill),
    );
    return { button, fill, whose };
  }

  async #demonstrate(label) {
    for (const [name, { button }] of this.#rows) button.ariaPressed = String(name === label);
    const { rate_hz: rate, poses } = await get("v1/model/prototype", { label });
    byId("how-label").textContent = spoken(label);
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
