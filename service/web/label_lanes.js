// Draws the user's labels on the timeline, below the model's suggestions.

import { byId, colourOf, element } from "./dom.js";
import { textWidth } from "./timeline.js";
import { spoken } from "./words.js";

const STEP_S = 0.1;

/** Lanes of label bars that the user can select, drag and resize. */
export class LabelLanes {
  #view = [0, 1];

  /** `editor` must have `labels`, the `selected` id, `select(id)` and `playerOf(body)`. */
  constructor(editor) {
    this.editor = editor;
  }

  /** Sets the span of time that is shown, and redraws if that or the width has changed. */
  setView(from, to) {
    const view = [from, to, byId("label-lanes").clientWidth];
    if (view.every((value, index) => value === this.#view[index])) return;
    this.#view = view;
    this.draw();
  }

  draw() {
    const area = byId("label-lanes");
    const { labels, selected } = this.editor;
    const hadFocus = area.contains(document.activeElement);
    const inView = (labels?.all ?? []).filter(
      ({ from, to }) => to >= this.#view[0] && from <= this.#view[1],
    );
    const lanes = [];
    for (const label of inView.toSorted((a, b) => a.from - b.from)) {
      const fits = (last) =>
        last.body === label.body && this.#extent(last).to <= this.#extent(label).from;
      const lane = lanes.find((candidate) => fits(candidate.at(-1)));
      if (lane) lane.push(label);
      else lanes.push([label]);
    }
    area.replaceChildren(...lanes.map((lane) => this.#lane(lane, selected)));
    if (hadFocus) this.focus();
  }

  /** The span of time that a label covers with its text, which may be longer than its bar. */
  #extent({ label, from, to }) {
    const area = byId("label-lanes");
    const [first, last] = this.#view;
    const textSeconds = (textWidth(label, area) / (area.clientWidth || 1)) * (last - first);
    const start = Math.min(Math.max(from, first), last - textSeconds);
    return { from: start, to: Math.max(to, start + textSeconds) };
  }

  /** Gives the keyboard focus to the selected label's bar. */
  focus() {
    byId("label-lanes").querySelector("[aria-pressed=true]")?.focus();
  }

  #lane(labels, selected) {
    const player = this.editor.playerOf(labels[0].body);
    const heading = element(
      "div",
      { className: "whose" },
      player ? `Yours: player ${player}` : "Yours",
    );
    const lane = element(
      "div",
      { className: "lane" },
      heading,
      ...labels.map((label) => this.#bar(label, selected)),
    );
    lane.style.setProperty("--colour", colourOf(player ?? 1));
    return lane;
  }

  #bar(label, selected) {
    const grips = ["from", "to"].map((part) => element("span", { className: `grip ${part}` }));
    const bar = element(
      "button",
      { className: "label", ariaPressed: label.id === selected },
      element("span", { className: "text" }, spoken(label.label)),
      ...grips,
    );
    // Near the right edge, the text starts before its bar so that it stays in view.
    const early = Math.max(label.from, this.#view[0]) - this.#extent(label).from;
    const pixels = (early / (this.#view[1] - this.#view[0])) * byId("label-lanes").clientWidth;
    bar.firstChild.style.marginLeft = `${-pixels}px`;
    bar.title =
      "Drag it or its ends. Arrow keys move it, with Shift its end, and with Ctrl its start.";
    bar.onpointerdown = (event) => this.#drag(event, bar, label);
    bar.onclick = ({ detail }) => {
      // A click from the keyboard has a `detail` of 0. `#drag` handles the pointer's clicks.
      if (!detail) this.editor.select(label.id);
    };
    bar.onkeydown = (event) => {
      const direction = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (!direction) return;
      event.preventDefault();
      let part = "both";
      if (event.shiftKey) part = "to";
      else if (event.ctrlKey || event.metaKey) part = "from";
      this.#move(label, part, direction * STEP_S);
    };
    this.#place(bar, label);
    return bar;
  }

  /** Follows a drag of a bar or one of its ends. A press without movement selects the label. */
  #drag(start, bar, label) {
    const part = ["from", "to"].find((name) => start.target.classList.contains(name)) ?? "both";
    const seconds = ({ clientX }) =>
      ((clientX - start.clientX) / byId("label-lanes").clientWidth) *
      (this.#view[1] - this.#view[0]);
    bar.setPointerCapture(start.pointerId);
    bar.onpointermove = (event) =>
      this.#place(bar, this.editor.labels.shifted(label, part, seconds(event)));
    bar.onpointercancel = () => this.draw();
    bar.onpointerup = (event) => {
      if (Math.abs(event.clientX - start.clientX) > 2) this.#move(label, part, seconds(event));
      else this.editor.select(label.id);
      this.focus();
    };
  }

  #move(label, part, seconds) {
    const moved = this.editor.labels.shifted(this.editor.labels.find(label.id), part, seconds);
    this.editor.labels.edit(label.id, moved);
    this.editor.select(label.id, part === "to" ? moved.to : moved.from);
  }

  #place(bar, { from, to }) {
    const share = (time) =>
      Math.max(0, Math.min((time - this.#view[0]) / (this.#view[1] - this.#view[0]), 1));
    Object.assign(bar.style, {
      left: `${100 * share(from)}%`,
      width: `${100 * (share(to) - share(from))}%`,
    });
  }
}
