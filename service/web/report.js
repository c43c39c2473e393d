// The report of a training run, in the Teach tab.

import { element } from "./dom.js";
import { spoken } from "./words.js";

/**
 * Returns the elements of a training run's report, with takes numbered as they are now.
 *
 * `takes` and `recordings` are the library's current ones. Those that the run used are in
 * `training`.
 */
export function reportOf(training, takes, recordings) {
  const { state, model, detail, report, takes: trainedTakes } = training;
  if (state === "failed") return [element("p", { className: "bad" }, `Not trained: ${detail}.`)];
  if (state !== "done") return [];
  // A take's current number, or 0 if it no longer exists.
  const numberOf = ([label, name]) =>
    Object.hasOwn(takes, label) ? takes[label].indexOf(name) + 1 : 0;
  const advice = report.advice.flatMap(({ take, text }) => {
    if (!take || !Object.hasOwn(trainedTakes, take)) return [take ? `${take} ${text}` : text];
    const number = numberOf(trainedTakes[take]);
    return number ? [`${spoken(trainedTakes[take][0])}, take ${number}, ${text}`] : [];
  });
  const used = Object.values(trainedTakes);
  const sameTakes = used.length === Object.values(takes).flat().length && used.every(numberOf);
  if (!sameTakes || JSON.stringify(recordings) !== JSON.stringify(training.recordings))
    advice.unshift("The takes have changed since. Train again to use them.");
  const isPoor = report.gestures.some(({ checked, recognised }) => recognised < checked / 2);
  return [
    isPoor
      ? element("p", { className: "doubtful" }, `${model} is running, but misses many takes.`)
      : element("p", { className: "good" }, `${model} is ready. Try it now.`),
    ...advice.map((line) => element("p", { className: "doubtful" }, line)),
    ...report.gestures.map(gestureRow),
  ];
}

function gestureRow({ name, checked, recognised }) {
  const result = element(
    "span",
    {
      className: checked && recognised === checked ? "good" : "doubtful",
      title: "Each take is tried on a model that was trained without it.",
    },
    checked ? `${recognised} of ${checked} takes recognised` : "needs a second take to check",
  );
  const title = element("b", { className: "name" }, spoken(name));
  return element("div", { className: "row" }, title, result);
}
