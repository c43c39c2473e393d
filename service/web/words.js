// Turns the service's labels and error messages into text for the page.

export const BACKGROUND = "_background";
export const DOUBTFUL = "_ignore";
const SPECIAL = new Map([
  [BACKGROUND, "movement to ignore"],
  [DOUBTFUL, "doubtful"],
]);

/** The name of a mark that one label is false, such as `_background:squat`. */
export const markOf = (label) => `${BACKGROUND}:${label}`;

/** The label that such a mark is about, or "" for any other name. */
export const markedLabel = (name) =>
  name.startsWith(markOf("")) ? name.slice(markOf("").length) : "";

/** A label in words: `swipe_left` is "swipe left". */
export function spoken(label) {
  if (markedLabel(label)) return `no ${spoken(markedLabel(label))}`;
  return SPECIAL.get(label) ?? (label.replaceAll("_", " ").trim() || label);
}

const BY_HAND = /swipe|punch|push|throw|wave|hand|hook|uppercut/;
const BY_WHOLE_BODY = ["walk", "jump", "squat", "sit_down", "stand_up"];

/**
 * Describes which limb did an action, as in "with the left hand", or returns "".
 *
 * Messages give only the side, so hand or foot is guessed from the label.
 */
export function limbOf({ label, side }) {
  if (side !== "left" && side !== "right") return "";
  // In a swipe's name, left and right are its direction.
  const namesItsSide = !label.includes("swipe") && spoken(label).split(" ").includes(side);
  if (namesItsSide || BY_WHOLE_BODY.includes(label)) return "";
  if (label.includes("kick")) return `with the ${side} foot`;
  return BY_HAND.test(label) ? `with the ${side} hand` : `on the ${side} side`;
}

/** Capitalises a message and adds a full stop. A one-letter first word, like `t`, is kept. */
export const sentence = (text) =>
  text && `${text.replace(/^\w\w/, (start) => start[0].toUpperCase() + start[1])}.`;

/** Removes mentions of command-line options from a remark about a file. */
export const withoutOptions = (text) =>
  text
    .replace(/ \(--[^)]*\)/g, "")
    .replace(/turned as by --axes=\S+?(?=, going)/, "turned to face you");

/** If an error about a file names an option, adds which command takes that option. */
export const withOptionHint = (text) =>
  / --\w/.test(text) ? `${text}. That is an option of the command kinesic convert.` : text;
