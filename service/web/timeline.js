// The timeline: actions as bars on a time axis. Each player has a lane, or more if bars overlap.

import { byId, colourOf, element } from "./dom.js";
import { spoken } from "./words.js";

const PADDING_PX = 14;
const ruler = document.createElement("canvas").getContext("2d");

/** The width in pixels of a label's text, in the font of the element `area`. */
export function textWidth(label, area) {
  const { fontSize, fontFamily } = getComputedStyle(area);
  ruler.font = `650 ${fontSize} ${fontFamily}`;
  return ruler.measureText(spoken(label)).width + PADDING_PX;
}

/**
 * Draws the timeline for the times `from` to `to`.
 *
 * Each action has `label`, `player`, `from` and `to`. Each tick is a time and its text. With
 * `onAction`, the actions are drawn as suggestions that the user can click.
 */
export function drawTimeline(actions, from, to, ticks, playhead = null, onAction = null) {
  const area = byId("lanes");
  const width = area.clientWidth;
  const at = (time) => (width * (time - from)) / (to - from || 1);
  const laneTitle = ({ player }) => `${onAction ? "Found: player" : "Player"} ${player}`;
  const lanes = inLanes(actions.map((action) => measured(action, at, width)));
  const bars = lanes.flatMap((lane, number) => [
    inLane(element("div", { className: "whose" }, laneTitle(lane[0])), lane[0], number),
    ...lane.map((box) => inLane(bar(box, onAction), box, number)),
  ]);
  const marks = ticks.map(([time, text]) => {
    const className = at(time) > width - 40 ? "tick last" : "tick";
    return placed(element("span", { className }, text), at(time));
  });
  const head =
    playhead === null ? [] : [placed(element("div", { className: "playhead" }), at(playhead))];
  area.style.setProperty("--lanes", Math.max(1, lanes.length));
  area.replaceChildren(...bars, ...marks, ...head);
}

/** Returns an action's box in pixels. It holds the bar and its text, which may be longer. */
function measured(action, at, width) {
  const { label, player, from, to } = action;
  const [start, end] = [Math.max(0, at(from)), Math.min(at(to), width)];
  const text = textWidth(label, byId("lanes"));
  const left = Math.max(0, Math.min(start, width - text));
  return { action, label, player, start, end, left, right: Math.max(end, left + text) };
}

/** Packs boxes into lanes, so that each lane has one player and no overlaps. */
function inLanes(boxes) {
  const lanes = [];
  for (const box of boxes.toSorted((a, b) => a.player - b.player || a.left - b.left)) {
    const fits = (last) => last.player === box.player && last.right + 2 <= box.left;
    const lane = lanes.find((candidate) => fits(candidate.at(-1)));
    if (lane) lane.push(box);
    else lanes.push([box]);
  }
  return lanes;
}

function bar({ action, label, start, end, left, right }, onAction) {
  const node = placed(element("div", { className: "span", title: label }, spoken(label)), left);
  // Use pointerdown, not click, because the bar is redrawn between the press and the release.
  if (onAction)
    Object.assign(node, {
      onpointerdown: () => onAction(action),
      title: `Accept ${spoken(label)}`,
    });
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
