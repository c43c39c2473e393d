// The service's names and messages, as a visitor would say them.

export const BACKGROUND = "_background";
export const DOUBTFUL = "_ignore";
const SPECIAL = new Map([
  [BACKGROUND, "movement to ignore"],
  [DOUBTFUL, "doubtful"],
]);

/** A label in words: `swipe_left` is "swipe left". */
export const spoken = (label) => SPECIAL.get(label) ?? (label.replaceAll("_", " ").trim() || label);

const BY_HAND = /swipe|punch|push|throw|wave|hand|hook|uppercut/;

/** Which limb did an action, or nothing. Messages do not say whether it was a hand or a foot. */
export function limbOf({ label, side }) {
  if (side !== "left" && side !== "right") return "";
  if (label.includes("kick")) return `with the ${side} foot`;
  return BY_HAND.test(label) ? `with the ${side} hand` : `on the ${side} side`;
}

/** A message as a sentence. One about the field `t` keeps its small letter. */
export const sentence = (text) =>
  text && `${text.replace(/^\w\w/, (start) => start[0].toUpperCase() + start[1])}.`;

/** A remark about a file, without the command line's options that would change it. */
export const withoutOptions = (text) =>
  text
    .replace(/ \(--[^)]*\)/g, "")
    .replace(/turned as by --axes=\S+?(?=, going)/, "turned to face you");

/** A refusal of a file. If it names an option, it says where that can be given. */
export const withWhereToGo = (text) =>
  / --\w/.test(text) ? `${text}. That is an option of the command kinesic convert.` : text;
