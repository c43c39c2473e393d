// Actions as bars along a time axis, a lane for each player.

import { byId, colourOf, element } from "./dom.js";

const TICKS = 4;

/** `actions` have `label`, `player`, `start` and `end`. `tick` words a time on the axis. */
export function drawTimeline(actions, from, to, tick, playhead = null) {
  const at = (time) => `${(100 * (time - from)) / (to - from || 1)}%`;
  const players = [...new Set(actions.map(({ player }) => player))].sort((a, b) => a - b);
  const bars = actions.map(({ label, player, start, end }) => {
    const bar = element("div", { className: "span", title: label }, label);
    Object.assign(bar.style, { left: at(start), width: at(from + end - start) });
    bar.style.setProperty("--lane", players.indexOf(player));
    bar.style.setProperty("--colour", colourOf(player));
    return bar;
  });
  const ticks = Array.from({ length: TICKS + 1 }, (_, index) => {
    const time = from + ((to - from) * index) / TICKS;
    return placed(element("span", { className: "tick" }, tick(time)), at(time));
  });
  const head =
    playhead === null ? [] : [placed(element("div", { className: "playhead" }), at(playhead))];
  byId("lanes").style.setProperty("--lanes", Math.max(1, players.length));
  byId("lanes").replaceChildren(...bars, ...ticks, ...head);
}

function placed(node, left) {
  node.style.left = left;
  return node;
}
