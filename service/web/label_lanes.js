// The labels on the timeline, under the model's suggestions: bars to select, drag and resize.
import { byId, colourOf, element } from "./dom.js";

const STEP_S = 0.1;

export class LabelLanes {
  #view = [0, 1];

  /** `editor` has the `labels`, the `selected` id, `select(id)` and `playerOf(body)`. */
  constructor(editor) {
    this.editor = editor;
  }

  setView(from, to) {
    if (from === this.#view[0] && to === this.#view[1]) return;
    this.#view = [from, to];
    this.draw();
  }

  draw() {
    const [area, { labels, selected }] = [byId("label-lanes"), this.editor];
    const hadFocus = area.contains(document.activeElement);
    const inView = (labels?.all ?? []).filter(
      ({ from, to }) => to >= this.#view[0] && from <= this.#view[1],
    );
    const lanes = [];
    for (const label of inView.toSorted((a, b) => a.from - b.from)) {
      const lane = lanes.find((own) => own[0].body === label.body && own.at(-1).to <= label.from);
      if (lane) lane.push(label);
      else lanes.push([label]);
    }
    area.replaceChildren(...lanes.map((lane) => this.#lane(lane, selected)));
    if (hadFocus) this.focus();
  }

  focus() {
    byId("label-lanes").querySelector("[aria-pressed=true]")?.focus();
  }

  #lane(labels, selected) {
    const player = this.editor.playerOf(labels[0].body);
    const whose = element("div", { className: "whose" }, player ? `labels ${player}` : "labels");
    const lane = element(
      "div",
      { className: "lane" },
      whose,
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
      label.label,
      ...grips,
    );
    bar.title =
      "Drag it or its ends. Arrow keys move it, with Shift its end, and with Ctrl its start.";
    bar.onpointerdown = (event) => this.#drag(event, bar, label);
    bar.onclick = ({ detail }) => detail || this.editor.select(label.id); // By the keyboard.
    bar.onkeydown = (event) => {
      const way = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (!way) return;
      event.preventDefault();
      this.#move(
        label,
        event.shiftKey ? "to" : event.ctrlKey || event.metaKey ? "from" : "both",
        way * STEP_S,
      );
    };
    this.#place(bar, label);
    return bar;
  }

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
    const moved = this.editor.labels.shifted(label, part, seconds);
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
