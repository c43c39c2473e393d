// The Replay tab's label editor.

import { download, upload } from "./api.js";
import { byId, element, handler, toast } from "./dom.js";
import { LabelLanes } from "./label_lanes.js";
import { Labels } from "./labels.js";
import { frameAt } from "./player.js";
import { BACKGROUND, DOUBTFUL, markedLabel, spoken } from "./words.js";

const NEW_LABEL_S = 1;
const NEW_NAME = "gesture";
const isSpecial = (name) => name === BACKGROUND || name === DOUBTFUL || Boolean(markedLabel(name));
const SAVING = "Saving…";
const UNSAVED = "Your labels are not saved. Discard them?";

/** Whether a label and a suggestion are of one person, and share half of the shorter one's time. */
function overlaps(label, { body, from, to }) {
  const shared = Math.min(to, label.to) - Math.max(from, label.from);
  return (label.body ?? body) === body && shared >= Math.min(to - from, label.to - label.from) / 2;
}

/** Lets the user add, correct and save the labels of the open recording. */
export class Labelling {
  labels = null;
  selected = null;
  #lanes = new LabelLanes(this);
  #file = null;
  #recording = null;
  #isClicking = false;

  /** `onChange` is called when the labels change. `queued` runs uploads one at a time. */
  constructor(player, onChange, queued) {
    Object.assign(this, { player, onChange, queued });
    player.onView = (recording, from, to) => {
      byId("label-lanes").hidden = recording === null || recording !== this.#recording;
      if (!byId("label-lanes").hidden) this.#lanes.setView(from, to);
    };
    const actions = {
      "add-label": () => this.#addAtPlayhead(),
      "accept-all": () => this.accept(...this.#recording.actions),
      undo: () => this.labels.undo(),
      redo: () => this.labels.redo(),
      "delete-label": () => this.#remove(),
      "save-recording": () => this.#download("recording", ".labelled.jsonl"),
      "save-table": () => this.#download("table", ".labels.csv"),
      "save-takes": () => this.#addToTakes(),
    };
    for (const [id, action] of Object.entries(actions)) byId(id).onclick = handler(action);
    byId("label-form").onchange = ({ target }) => this.#edit(target);
    byId("label-form").onsubmit = handler(() => this.#lanes.focus());
    addEventListener("pointerdown", (event) => this.#deferRedrawDuringClick(event), true);
    addEventListener("keydown", (event) => this.#shortcut(event));
    addEventListener("beforeunload", (event) => this.labels?.isUnsaved && event.preventDefault());
  }

  /**
   * Postpones redrawing until a click that began outside the form is over.
   *
   * The press ends the edit in the form. Redrawing the lists at once would remove the pressed
   * element before its click event.
   */
  #deferRedrawDuringClick({ target }) {
    const form = byId("label-form");
    if (!form.contains(document.activeElement) || form.contains(target)) return;
    this.#isClicking = true;
    const done = new AbortController();
    const release = () => {
      done.abort();
      setTimeout(() => {
        this.#isClicking = false;
        this.#render();
      });
    };
    for (const type of ["pointerup", "pointercancel"])
      addEventListener(type, release, { capture: true, signal: done.signal });
    document.activeElement.blur();
  }

  get selectedTime() {
    return this.labels?.find(this.selected)?.from ?? 0;
  }

  /** Whether the recording may be closed. Asks the user if there are unsaved labels. */
  mayLeave() {
    return !this.labels?.isUnsaved || confirm(UNSAVED);
  }

  /** Starts editing a recording. Reopening the same file, as with a new model, keeps the edits. */
  open(file, recording) {
    if (file !== this.#file || !this.labels) {
      this.labels =
        recording && new Labels(recording.labels, recording.frames.at(-1).at, () => this.#render());
      this.selected = null;
      byId("label-note").textContent = "";
    }
    this.#file = file;
    this.#recording = recording;
    this.#render();
  }

  playerOf(body) {
    return this.#recording.people.find((person) => person.body === body)?.player;
  }

  /** Selects a label, and pauses playback at `time`. */
  select(id, time = this.labels.find(id).from) {
    this.selected = id;
    this.player.pauseAt(this.#recording, this.#file.name, time);
    this.#render();
  }

  /** Whether a label says already what happens in a suggestion. */
  isSettled(suggestion) {
    // Actions may overlap, so a label or a mark that is about another one says nothing here.
    const isAboutAnother = (label) =>
      markedLabel(label.label) ||
      this.#recording.actions.some((x) => x.label === label.label && overlaps(label, x));
    const concerns = (label) =>
      (markedLabel(label.label) || label.label) === suggestion.label || !isAboutAnother(label);
    return this.labels?.all.some((label) => overlaps(label, suggestion) && concerns(label));
  }

  /** Turns the model's suggestions into labels, except those that are settled already. */
  accept(...suggestions) {
    this.add(...suggestions.filter((suggestion) => !this.isSettled(suggestion)));
  }

  /** Adds labels, and selects the last one. */
  add(...labels) {
    if (labels.length) this.select(this.labels.add(...labels));
    this.#lanes.focus();
  }

  /** Adds a label at the playhead, with the name and person of the selected or last label. */
  #addAtPlayhead() {
    const now = this.player.isShowing(this.#recording) ? this.player.time : 0;
    const from = Math.max(0, Math.min(now, this.labels.duration - NEW_LABEL_S));
    const inView = frameAt(this.#recording.frames, from).bodies.map(({ id }) => id);
    const before = this.labels.find(this.selected) ?? this.labels.all.at(-1);
    const body = inView.includes(before?.body) ? before.body : (inView[0] ?? null);
    const name = before && !isSpecial(before.label) ? before.label : NEW_NAME;
    const to = Math.min(from + NEW_LABEL_S, this.labels.duration);
    this.select(this.labels.add({ label: name, from, to, body }));
    this.#isClicking = false;
    this.#render();
    byId("label-name").select();
  }

  #remove() {
    if (!this.labels.find(this.selected)) return;
    this.labels.remove(this.selected);
    byId("add-label").focus();
  }

  /** Applies a changed form field to the selected label. */
  #edit(field) {
    const label = this.labels.find(this.selected);
    if (!label) return;
    if (field.name === "label" && field.value.trim())
      this.labels.edit(label.id, { label: field.value.trim() });
    else if (field.name === "kind") this.labels.edit(label.id, { label: field.value || NEW_NAME });
    else if (field.name === "body") this.labels.edit(label.id, { body: JSON.parse(field.value) });
    else if (field.type === "number" && field.value) {
      const seconds = field.valueAsNumber - this.#recordedTime(label[field.name]);
      if (field.name === "to" && label.to + seconds <= label.from) {
        toast("A label must end after it starts. Change its start first.");
        return this.#render();
      }
      // A start that would pass the end moves the whole label.
      const passesEnd = field.name === "from" && label.from + seconds >= label.to;
      const part = passesEnd ? "both" : field.name;
      this.labels.edit(label.id, this.labels.shifted(label, part, seconds));
    } else this.#render();
  }

  #shortcut(event) {
    if (!this.labels || byId("replay").hidden) return;
    if (event.target.matches("input:not([type=range]), select")) return;
    const key =
      (event.ctrlKey || event.metaKey ? "Ctrl+" : "") +
      (event.shiftKey ? "Shift+" : "") +
      event.key.toLowerCase();
    const action = {
      n: () => this.#addAtPlayhead(),
      delete: () => this.#remove(),
      f2: () => byId("label-name").select(),
      "Ctrl+z": () => this.labels.undo(),
      "Ctrl+y": () => this.labels.redo(),
      "Ctrl+Shift+z": () => this.labels.redo(),
    }[key];
    if (!action) return;
    event.preventDefault();
    action();
  }

  /** Converts a playback time to the recording's own time, which is what the user sees. */
  #recordedTime(time) {
    const { t, at } = frameAt(this.#recording.frames, time);
    return time + t - at;
  }

  #render() {
    if (this.#isClicking) return;
    byId("labelling").hidden = !this.labels;
    this.#lanes.draw();
    this.onChange();
    if (!this.labels) return;
    const { all, canUndo, canRedo, isUnsaved } = this.labels;
    byId("label-count").textContent = `${all.length}${isUnsaved ? ", not saved" : ""}`;
    if (isUnsaved && byId("label-note").textContent !== SAVING) byId("label-note").textContent = "";
    byId("delete-label").disabled = !this.labels.find(this.selected);
    byId("undo").disabled = !canUndo;
    byId("redo").disabled = !canRedo;
    byId("save-table").disabled = byId("save-takes").disabled = !all.length;
    byId("label-list").replaceChildren(
      ...all.toSorted((a, b) => a.from - b.from).map((label) => this.#row(label)),
    );
    const names = new Set([...all, ...this.#recording.actions].map(({ label }) => label));
    const offered = [...names].filter((name) => !isSpecial(name));
    byId("label-names").replaceChildren(...offered.map((name) => new Option(name)));
    byId("label-list").querySelector("[aria-pressed=true]")?.scrollIntoView({ block: "nearest" });
    this.#showForm(this.labels.find(this.selected));
  }

  #showForm(label) {
    byId("label-form").hidden = !label;
    if (!label) return;
    const fields = byId("label-form").elements;
    const mark = byId("mark-option");
    mark.hidden = mark.disabled = !markedLabel(label.label);
    if (!mark.hidden) Object.assign(mark, { value: label.label, text: spoken(label.label) });
    fields.kind.value = isSpecial(label.label) ? label.label : "";
    fields.label.disabled = isSpecial(label.label);
    fields.label.value = fields.label.disabled ? "" : label.label;
    for (const name of ["from", "to"])
      fields[name].value = this.#recordedTime(label[name]).toFixed(2);
    const people = [{ body: null }, ...this.#recording.people].map(({ body, player }) => {
      const text = body === null ? "the performer" : `player ${player}`;
      return new Option(text, JSON.stringify(body), false, body === label.body);
    });
    fields.body.replaceChildren(...people);
  }

  #row({ id, label, from, to }) {
    const onclick = () => {
      this.select(id);
      this.#lanes.focus();
    };
    const span = `${this.#recordedTime(from).toFixed(1)} to ${this.#recordedTime(to).toFixed(1)} s`;
    const parts = [
      element("span", { className: "name" }, spoken(label)),
      element("span", { className: "hint" }, span),
    ];
    return element(
      "li",
      {},
      element("button", { ariaPressed: id === this.selected, onclick }, ...parts),
    );
  }

  /** Posts the labels followed by the recording, and marks the labels as saved. */
  async #upload(path, query) {
    const { labels } = this;
    const { all } = labels;
    const fields = ["label", "from", "to", "body"];
    const body = new Blob([JSON.stringify(all, fields), "\n", this.#file.converted ?? this.#file]);
    byId("label-note").textContent = SAVING;
    try {
      const response = await this.queued(() =>
        upload(path, { name: this.#file.name, ...query }, body),
      );
      labels.markSaved(all);
      return response;
    } finally {
      byId("label-note").textContent = "";
    }
  }

  async #download(form, ending) {
    const stem = this.#file.name.replace(/(\.labelled)?\.\w+(\.gz)?$/, "");
    await download(await this.#upload("v1/replay/labelled", { form }), stem + ending);
  }

  async #addToTakes() {
    const file = this.#file;
    const response = await this.#upload("v1/replay/takes", {}).catch((error) => {
      if (error.code !== "exists") throw error;
      return (
        confirm(`${error.message} Replace it?`) &&
        this.#upload("v1/replay/takes", { replace: true })
      );
    });
    const added = response && (await response.json()).recording;
    if (added && file === this.#file)
      byId("label-note").textContent = `Added as ${added}. Train on it in the Teach tab.`;
  }
}
