// Actions as bars along a time axis. Each player has a lane, and more where theirs would overlap.

import { byId, colourOf, element } from "./dom.js";

const TICKS = 4;
const PADDING_PX = 14;
const ruler = document.createElement("canvas").getContext("2d");

/** `actions` have `label`, `player`, `from` and `to`. `tick` words a time on the axis. */
export function drawTimeline(actions, from, to, tick, playhead = null, onAction = null) {
  const area = byId("lanes");
  const width = area.clientWidth;
  const at = (time) => (width * (time - from)) / (to - from || 1);
  const { fontSize, fontFamily } = getComputedStyle(area);
  ruler.font = `650 ${fontSize} ${fontFamily}`;
  const lanes = inLanes(actions.map((action) => measured(action, at, width)));
  const bars = lanes.flatMap((lane, number) => [
    inLane(element("div", { className: "whose" }, `player ${lane[0].player}`), lane[0], number),
    ...lane.map((box) => inLane(bar(box, onAction), box, number)),
  ]);
  const ticks = Array.from({ length: TICKS + 1 }, (_, index) => {
    const time = from + ((to - from) * index) / TICKS;
    return placed(element("span", { className: "tick" }, tick(time)), at(time));
  });
  const head =
    playhead === null ? [] : [placed(element("div", { className: "playhead" }), at(playhead))];
  area.style.setProperty("--lanes", Math.max(1, lanes.length));
  area.replaceChildren(...bars, ...ticks, ...head);
}

/** A box holds both the bar and its whole label, which may be the longer. */
function measured(action, at, width) {
  const { label, player, from, to } = action;
  const [start, end] = [Math.max(0, at(from)), Math.min(at(to), width)];
  const text = ruler.measureText(label).width + PADDING_PX;
  const left = Math.max(0, Math.min(start, width - text));
  return { action, label, player, start, end, left, right: Math.max(end, left + text) };
}

function inLanes(boxes) {
  const lanes = [];
  for (const box of boxes.toSorted((a, b) => a.player - b.player || a.left - b.left)) {
    const fits = (last) => last.player === box.player && last.right + 2 <= box.left;
    const lane = lanes.find((each) => fits(each.at(-1)));
    if (lane) lane.push(box);
    else lanes.push([box]);
  }
  return lanes;
}

function bar({ action, label, start, end, left, right }, onAction) {
  const node = placed(element("div", { className: "span", title: label }, label), left);
  // Not a click, since a bar is drawn anew between the press and the release.
  if (onAction)
    Object.assign(node, { onpointerdown: () => onAction(action), title: `Accept ${label}` });
  node.classList.toggle("suggestion", Boolean(onAction));
  node.style.width = `${right - left}px`;
  node.style.setProperty("--start", `${start - left}px`);
  node.style.setProperty("--length", `${Math.max(3, end - start)}px`);
  return node;
}

function inLane(node, { player }, number) {
  node.style.setProperty("--lane", number);
  node.style.setProperty("--colour", colourOf(player));
  return node;
}

function placed(node, left) {
  node.style.left = `${left}px`;
  return node;
}
