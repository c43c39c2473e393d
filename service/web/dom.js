// Small DOM utilities. Text is always inserted as text nodes, never as markup, because labels come
// from users.

export const byId = (id) => document.getElementById(id);

/** Creates an element with the given properties and children. */
export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

/** Replaces a select's options. `wording` returns the text to show for each name. */
export function setOptions(select, names, chosen, wording = (name) => name) {
  const options = names.map((name) => new Option(wording(name), name, false, name === chosen));
  select.replaceChildren(...options);
}

const COLOURS = ["#3ddbb4", "#ffc857", "#6cb6ff", "#ff8fb1", "#c3a6ff", "#ff9f5a"];

/** A player's colour, or grey for a body that is not a player. */
export const colourOf = (player) => (player ? COLOURS[(player - 1) % COLOURS.length] : "#66788c");

/** Resolves after `seconds`, or rejects as soon as `signal` is aborted. */
export function sleep(seconds, signal) {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    signal?.addEventListener("abort", () => reject(signal.reason));
    setTimeout(resolve, seconds * 1000);
  });
}

let toastTimer;

/** Shows a message for a few seconds. */
export function toast(text) {
  Object.assign(byId("toast"), { textContent: text, hidden: false });
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (byId("toast").hidden = true), 8000);
}

/** Wraps an event handler so that its errors appear as a toast, and forms do not navigate. */
export function handler(action) {
  return async (event) => {
    if (event?.type === "submit") event.preventDefault();
    try {
      await action(event);
    } catch (error) {
      toast(error.message);
    }
  };
}
