// Small helpers. Text always goes in as text nodes, never as markup, because labels are users' text.

export const byId = (id) => document.getElementById(id);

export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

/** `wording` gives the text that is shown for each name. */
export function setOptions(select, names, chosen, wording = (name) => name) {
  const options = names.map((name) => new Option(wording(name), name, false, name === chosen));
  select.replaceChildren(...options);
}

const COLOURS = ["#3ddbb4", "#ffc857", "#6cb6ff", "#ff8fb1", "#c3a6ff", "#ff9f5a"];

export const colourOf = (player) => (player ? COLOURS[(player - 1) % COLOURS.length] : "#66788c");

/** Fails at once if `signal` is aborted. */
export function sleep(seconds, signal) {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    signal?.addEventListener("abort", () => reject(signal.reason));
    setTimeout(resolve, seconds * 1000);
  });
}

let toastTimer;

export function toast(text) {
  Object.assign(byId("toast"), { textContent: text, hidden: false });
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (byId("toast").hidden = true), 8000);
}

/** An event handler whose failure is shown to the user. */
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
