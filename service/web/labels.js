// The label editor's data. All times are playback times.

const MIN_LENGTH_S = 0.1;

/** One recording's labels, with undo and redo. Each change replaces the array `all`. */
export class Labels {
  #undoStack = [];
  #redoStack = [];
  #saved;
  #lastId = 0;

  constructor(saved, duration, onChange) {
    Object.assign(this, { duration, onChange });
    this.all = this.#saved = saved.map((label) => this.#withId(label));
  }

  get isUnsaved() {
    return this.all !== this.#saved;
  }

  get canUndo() {
    return this.#undoStack.length > 0;
  }

  get canRedo() {
    return this.#redoStack.length > 0;
  }

  find(id) {
    return this.all.find((label) => label.id === id);
  }

  /** Adds labels, and returns the id of the last one. */
  add(...labels) {
    if (labels.length) this.#change([...this.all, ...labels.map((label) => this.#withId(label))]);
    return this.#lastId;
  }

  remove(id) {
    this.#change(this.all.filter((label) => label.id !== id));
  }

  edit(id, changes) {
    this.#change(this.all.map((label) => (label.id === id ? { ...label, ...changes } : label)));
  }

  /**
   * Returns a label's times with `part` moved by `seconds`, but kept within the recording.
   *
   * `part` is "from", "to" or "both".
   */
  shifted({ from, to }, part, seconds) {
    const minLength = Math.min(MIN_LENGTH_S, to - from);
    const [low, high] = {
      from: [-from, to - from - minLength],
      to: [from - to + minLength, this.duration - to],
      both: [-from, this.duration - to],
    }[part];
    const step = Math.max(Math.min(low, 0), Math.min(seconds, Math.max(high, 0)));
    return { from: part === "to" ? from : from + step, to: part === "from" ? to : to + step };
  }

  undo() {
    this.#step(this.#undoStack, this.#redoStack);
  }

  redo() {
    this.#step(this.#redoStack, this.#undoStack);
  }

  /** Records which version was saved: `all` is the labels as they were when they were sent. */
  markSaved(all) {
    this.#saved = all;
    this.onChange();
  }

  #withId({ label, from, to, body }) {
    return { id: ++this.#lastId, label, from, to, body };
  }

  /** Makes `all` the current labels as one undoable step, and clears the redo history. */
  #change(all) {
    this.#redoStack = [all];
    this.redo();
  }

  #step(source, target) {
    if (!source.length) return;
    target.push(this.all);
    this.all = source.pop();
    this.onChange();
  }
}
