// The Watch tab.

import { get, send } from "./api.js";
import { byId, colourOf, element, handler } from "./dom.js";
import { Stage } from "./stage.js";
import { sentence, spoken } from "./words.js";

const PAUSE_FRAMES = 10;
// With several players, a score above this also names the player who has it.
const NAME_PLAYER_ABOVE = 0.3;
// A score that peaks under its threshold, but at this share of it, is a near miss.
const NEAR_SHARE = 0.15;
const PEAK_SHOWN_MS = 2500;

/** Shows a live score for each label, and plays a label's prototype as "how to do it". */
export class Watch {
  #stage = new Stage(byId("how"), { tags: false, distance: 3.7 });
  #rows = new Map();
  #timer = 0;
  #about = null;
  #chosen = null;

  constructor() {
    byId("sensitivity-of").onchange = () => this.#showSensitivity();
    byId("sensitivity").oninput = ({ target }) => (byId("sensitivity-now").value = target.value);
    byId("sensitivity").onchange = handler(({ target }) => {
      const label = byId("sensitivity-of").value === "chosen" ? this.#chosen : null;
      return send("PUT", "v1/sensitivity", { json: { level: target.valueAsNumber, label } });
    });
  }

  /** Lists the labels of a model, which `about` describes as `v1/model` does. */
  setModel(about) {
    this.#about = about;
    const labels = about.labels.filter((label) => !about.poses.includes(label));
    this.#rows = new Map(labels.map((label) => [label, this.#row(label)]));
    byId("scores").replaceChildren(
      ...[...this.#rows.values()].map(({ button }) => element("li", {}, button)),
    );
    byId("sensitivity-form").hidden = !about.teaches;
    const first = [this.#chosen, "wave", ...labels].find((label) => labels.includes(label));
    this.#rows.get(first)?.button.click();
  }

  /** Shows each label's highest score among the players, in that player's colour. */
  setScores(everyone) {
    const players = everyone.toSorted((a, b) => a.player - b.player);
    const names = players.map(({ player }) => `player ${player}`).join(", ");
    const subject = players.length > 2 ? `${players.length} players` : names;
    byId("scores-of").textContent = subject && `of ${subject}`;
    const needsLegs = (label) =>
      players.length > 0 &&
      players.every(({ hasLegs }) => !hasLegs) &&
      Object.hasOwn(this.#about?.needs_legs ?? {}, label);
    byId("how-advice").textContent = needsLegs(this.#chosen)
      ? sentence(this.#about.needs_legs[this.#chosen])
      : "";
    for (const [label, row] of this.#rows) {
      const scoreOf = (player) =>
        player && Object.hasOwn(player.scores, label) ? player.scores[label] : 0;
      const best = players.toSorted((a, b) => scoreOf(b) - scoreOf(a))[0];
      Object.assign(row.fill.style, {
        width: `${100 * scoreOf(best)}%`,
        background: colourOf(best?.player),
      });
      const now = performance.now();
      if (scoreOf(best) >= row.peak || now - row.peakAt > PEAK_SHOWN_MS)
        Object.assign(row, { peak: scoreOf(best), peakAt: now });
      row.trail.style.width = `${100 * row.peak}%`;
      const share = row.peak / this.#about.thresholds[label];
      let note = "";
      if (needsLegs(label)) note = "needs legs";
      else if (share >= NEAR_SHARE && share < 1 && scoreOf(best) < row.peak) note = "nearly";
      else if (players.length > 1 && scoreOf(best) > NAME_PLAYER_ABOVE) note = `player ${best.player}`;
      row.note.textContent = note;
      row.note.classList.toggle("doubtful", note === "nearly");
    }
  }

  #row(label) {
    const fill = element("span");
    const trail = element("i");
    const threshold = element("b", { title: "The threshold" });
    threshold.style.left = `${100 * this.#about.thresholds[label]}%`;
    const note = element("span", { className: "hint" });
    const button = element(
      "button",
      {
        title: `Show how to do it. Programs get it as ${label}`,
        onclick: handler(() => this.#demonstrate(label)),
      },
      element("span", { className: "name" }, spoken(label)),
      note,
      element("span", { className: "meter" }, trail, fill, threshold),
    );
    return { button, fill, trail, note, peak: 0, peakAt: 0 };
  }

  #showSensitivity() {
    const scope = byId("sensitivity-of");
    scope.lastElementChild.text = spoken(this.#chosen);
    const { sensitivity, sensitivities } = this.#about;
    const level = scope.value === "chosen" ? sensitivities[this.#chosen] : sensitivity;
    byId("sensitivity").value = byId("sensitivity-now").value = level;
  }

  /** Plays a label's prototype in a loop, with a pause at its end. */
  async #demonstrate(label) {
    this.#chosen = label;
    this.#showSensitivity();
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
