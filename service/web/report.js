// What a training run found, told of the takes as they are now.

import { element } from "./dom.js";
import { spoken } from "./words.js";

/** `takes` and `recordings` are what the library holds now. The run's own are in `training`. */
export function reportOf(training, takes, recordings) {
  const { state, model, detail, report, takes: learned } = training;
  if (state === "failed") return [element("p", { className: "bad" }, `Not trained: ${detail}.`)];
  if (state !== "done") return [];
  const numberOf = ([label, name]) =>
    Object.hasOwn(takes, label) ? takes[label].indexOf(name) + 1 : 0;
  const advice = report.advice.flatMap(({ take, text }) => {
    if (!take || !Object.hasOwn(learned, take)) return [take ? `${take} ${text}` : text];
    const number = numberOf(learned[take]);
    return number ? [`${spoken(learned[take][0])}, take ${number}, ${text}`] : [];
  });
  const then = Object.values(learned);
  const sameTakes = then.length === Object.values(takes).flat().length && then.every(numberOf);
  if (!sameTakes || JSON.stringify(recordings) !== JSON.stringify(training.recordings))
    advice.unshift("The takes have changed since. Train again to use them.");
  return [
    element("p", { className: "good" }, `${model} is ready. Try it now.`),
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
