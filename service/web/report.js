// What a training run found, told of the takes as they are now.
import { element } from "./dom.js";

/** `takes` has each label's present takes. The run's own are by their paths in its report. */
export function reportOf({ state, model, detail, report, takes: learned }, takes) {
  if (state === "failed") return [element("p", { className: "bad" }, `Not trained: ${detail}`)];
  if (state !== "done") return [];
  const numberOf = ([label, name]) =>
    Object.hasOwn(takes, label) ? takes[label].indexOf(name) + 1 : 0;
  const advice = report.advice.flatMap(({ take, text }) => {
    if (!take || !Object.hasOwn(learned, take)) return [take ? `${take} ${text}` : text];
    const number = numberOf(learned[take]);
    return number ? [`${learned[take][0]}, take ${number}, ${text}`] : [];
  });
  const then = Object.values(learned);
  if (then.length !== Object.values(takes).flat().length || !then.every(numberOf))
    advice.unshift("The takes have changed since. Train again to use them.");
  const heading = report.gestures.length ? " Left-out takes that it recognised:" : "";
  return [
    element("p", { className: "hint" }, `${model} is ready.${heading}`),
    ...report.gestures.map(gestureRow),
    ...advice.map((line) => element("p", { className: "doubtful" }, line)),
  ];
}

function gestureRow({ name, kind, checked, recognised }) {
  return element(
    "div",
    { className: "row" },
    element("b", { className: "name" }, name),
    element("span", { className: "hint" }, kind),
    element(
      "span",
      { className: checked && recognised === checked ? "good" : "doubtful" },
      checked ? `${recognised} of ${checked}` : "not checked",
    ),
  );
}
