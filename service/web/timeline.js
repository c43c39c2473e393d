// Actions as bars along a time axis, a lane for each player, and more where theirs overlap.

import { byId, colourOf, element } from "./dom.js";

const TICKS = 4;

/** `actions` have `label`, `player`, `start` and `end`. `tick` words a time on the axis. */
export function drawTimeline(actions, from, to, tick, playhead = null) {
  const at = (time) => `${(100 * (time - from)) / (to - from || 1)}%`;
  const lanes = inLanes(actions);
  const bars = actions.map((action) => {
    const { label, player, start, end } = action;
    const bar = element("div", { className: "span", title: label }, label);
    Object.assign(bar.style, { left: at(start), width: at(from + end - start) });
    bar.style.setProperty("--lane", lanes.findIndex((lane) => lane.includes(action)));
    bar.style.setProperty("--colour", colourOf(player));
    return bar;
  });
  const ticks = Array.from({ length: TICKS + 1 }, (_, index) => {
    const time = from + ((to - from) * index) / TICKS;
    return placed(element("span", { className: "tick" }, tick(time)), at(time));
  });
  const head =
    playhead === null ? [] : [placed(element("div", { className: "playhead" }), at(playhead))];
  byId("lanes").style.setProperty("--lanes", Math.max(1, lanes.length));
  byId("lanes").replaceChildren(...bars, ...ticks, ...head);
}

function inLanes(actions) {
  const lanes = [];
  for (const action of actions.toSorted((a, b) => a.player - b.player || a.start - b.start)) {
    const fits = (last) => last.player === action.player && last.end <= action.start;
    const lane = lanes.find((each) => fits(each.at(-1)));
    if (lane) lane.push(action);
    else lanes.push([action]);
  }
  return lanes;
}

function placed(node, left) {
  node.style.left = left;
  return node;
}
