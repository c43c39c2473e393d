// The report of a training run, in the Teach tab.

import { element } from "./dom.js";
import { spoken } from "./words.js";

/** The warning for a model that was trained before the takes last changed. */
export const outdatedNote = (model) =>
  `The takes have changed since ${model} was trained, so it still has the old gestures and ` +
  "names. Train again to use the new ones.";

const line = (className, text) => element("p", { className }, text);

/**
 * Returns the elements of the latest training run's report, with takes numbered as they are now.
 *
 * `answer(use)` gives the handler for a button that accepts or discards a model that waits.
 */
export function reportOf({ training, takes, outdated, model: inUse }, answer) {
  const { state, model, detail, report } = training;
  if (state === "failed") return [line("bad", `Not trained: ${detail}.`)];
  if (state === "running") return [];
  if (state === "idle") return outdated.includes(inUse) ? [line("doubtful", outdatedNote(inUse))] : [];
  const advice = report.advice.flatMap(({ take, text }) => {
    if (!take || !Object.hasOwn(training.takes, take)) return [take ? `${take} ${text}` : text];
    const [label, name] = training.takes[take];
    const number = Object.hasOwn(takes, label) ? takes[label].indexOf(name) + 1 : 0;
    return number ? [`${spoken(label)}, take ${number}, ${text}`] : [];
  });
  return [
    ...(state === "asking" ? question(model, report, answer) : [verdict(model, report, outdated)]),
    ...advice.map((text) => line("doubtful", text)),
    ...report.gestures.flatMap(gestureRows),
  ];
}

function verdict(model, report, outdated) {
  if (outdated.includes(model)) return line("doubtful", outdatedNote(model));
  if (report.gestures.some(({ checked, recognised }) => recognised < checked / 2))
    return line("doubtful", `${model} is running, but misses many takes.`);
  return line("good", `${model} is ready. Try it now.`);
}

function question(model, { losses }, answer) {
  const lost = [...new Set(losses.map(({ label }) => spoken(label)))].join(" and ");
  const use = element("button", { onclick: answer(true) }, "Use it anyway");
  const discard = element("button", { onclick: answer(false) }, "Discard it");
  return [
    line("bad", `${model} would often miss ${lost}. It is not saved yet.`),
    element("div", { className: "tools" }, use, discard),
  ];
}

function gestureRows({ name, kind, why, checked, recognised }) {
  const result = element(
    "span",
    {
      className: checked && recognised === checked ? "good" : "doubtful",
      title: "Each take is tried on a model that was trained without it.",
    },
    checked ? `${recognised} of ${checked} takes recognised` : "needs a second take to check",
  );
  const title = element("b", { className: "name" }, spoken(name));
  const how = kind === "counted" ? "It is counted" : "It goes on";
  return [element("div", { className: "row" }, title, result), line("hint", `${how} ${why}.`)];
}
