// The Watch tab.

import { get } from "./api.js";
import { byId, colourOf, element, handler } from "./dom.js";
import { Stage } from "./stage.js";
import { spoken } from "./words.js";

const PAUSE_FRAMES = 10;
// With several players, a score above this also names the player who has it.
const NAME_PLAYER_ABOVE = 0.3;

/** Shows a live score for each label, and plays a label's prototype as "how to do it". */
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

  /** Shows each label's highest score among the players, in that player's colour. */
  setScores(everyone) {
    const players = everyone.toSorted((a, b) => a.player - b.player);
    const names = players.map(({ player }) => `player ${player}`).join(", ");
    const subject = players.length > 2 ? `${players.length} players` : names;
    byId("scores-of").textContent = subject && `of ${subject}`;
    for (const [label, { fill, playerName }] of this.#rows) {
      const scoreOf = (player) =>
        player && Object.hasOwn(player.scores, label) ? player.scores[label] : 0;
      const best = players.toSorted((a, b) => scoreOf(b) - scoreOf(a))[0];
      Object.assign(fill.style, {
        width: `${100 * scoreOf(best)}%`,
        background: colourOf(best?.player),
      });
      const namesPlayer = players.length > 1 && scoreOf(best) > NAME_PLAYER_ABOVE;
      playerName.textContent = namesPlayer ? `player ${best.player}` : "";
    }
  }

  #row(label) {
    const fill = element("span");
    const playerName = element("span", { className: "hint" });
    const button = element(
      "button",
      {
        title: `Show how to do it. Programs get it as ${label}`,
        onclick: handler(() => this.#demonstrate(label)),
      },
      element("span", { className: "name" }, spoken(label)),
      playerName,
      element("span", { className: "meter" }, fill),
    );
    return { button, fill, playerName };
  }

  /** Plays a label's prototype in a loop, with a pause at its end. */
  async #demonstrate(label) {
    for (const [name, { button }] of this.#rows) button.ariaPressed = String(name === label);
    const { rate_hz: rate, poses, how } = await get("v1/model/prototype", { label });
    byId("how-label").textContent = spoken(label);
    byId("how-words").textContent = how;
    clearInterval(this.#timer);
    this.#stage.reset();
    let frame = 0;
    this.#timer = setInterval(() => {
      if (byId("watch").hidden) return;
      const position = frame % (poses.length + PAUSE_FRAMES);
      const joints = poses[Math.min(position, poses.length - 1)];
      frame += 1;
      this.#stage.show([
        { id: "prototype", joints: joints.map(([x, y, z]) => [x, y, z + 2.5]), player: 3 },
      ]);
    }, 1000 / rate);
  }
}
