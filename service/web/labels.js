// The labels that are being made for one recording, with undo. Times are on the playback's clock.

const LEAST_S = 0.1;

export class Labels {
  #done = [];
  #undone = [];
  #saved;
  #count = 0;

  constructor(saved, duration, onChange) {
    Object.assign(this, { duration, onChange });
    this.all = this.#saved = saved.map((label) => this.#numbered(label));
  }

  get isUnsaved() {
    return this.all !== this.#saved;
  }

  get canUndo() {
    return this.#done.length > 0;
  }

  get canRedo() {
    return this.#undone.length > 0;
  }

  find(id) {
    return this.all.find((label) => label.id === id);
  }

  /** Whether someone's label lies over most of a suggestion. */
  covers({ body, from, to }) {
    const shared = (label) => Math.min(to, label.to) - Math.max(from, label.from);
    const isOver = (label) => shared(label) >= Math.min(to - from, label.to - label.from) / 2;
    return this.all.some((label) => (label.body ?? body) === body && isOver(label));
  }

  /** Gives the id of the last. */
  add(...labels) {
    if (labels.length) this.#change([...this.all, ...labels.map((label) => this.#numbered(label))]);
    return this.#count;
  }

  remove(id) {
    this.#change(this.all.filter((label) => label.id !== id));
  }

  edit(id, changes) {
    this.#change(this.all.map((label) => (label.id === id ? { ...label, ...changes } : label)));
  }

  /** The label with `part` of it (`from`, `to` or `both`) moved, but kept within the recording. */
  shifted({ from, to }, part, seconds) {
    const least = Math.min(LEAST_S, to - from);
    const [low, high] = {
      from: [-from, to - from - least],
      to: [from - to + least, this.duration - to],
      both: [-from, this.duration - to],
    }[part];
    const step = Math.max(Math.min(low, 0), Math.min(seconds, Math.max(high, 0)));
    return { from: from + step * (part !== "to"), to: to + step * (part !== "from") };
  }

  undo() {
    this.#step(this.#done, this.#undone);
  }

  redo() {
    this.#step(this.#undone, this.#done);
  }

  /** `all` is how the labels were when they were sent. */
  markSaved(all) {
    this.#saved = all;
    this.onChange();
  }

  #numbered({ label, from, to, body }) {
    return { id: ++this.#count, label, from, to, body };
  }

  #change(all) {
    this.#undone = [all];
    this.redo();
  }

  #step(source, target) {
    if (!source.length) return;
    target.push(this.all);
    this.all = source.pop();
    this.onChange();
  }
}
