// Subscribe to a kinesic service, from a page or from Node.js 22. The types are in client.d.ts.
//
//   import { subscribe } from "http://127.0.0.1:8765/client.js";
//   subscribe({ types: ["action"] }, (message) => console.log(message));

const RETRY_MS = 1000;
const CHECK_MS = 1000;
const PATIENCE_MS = 4000;
const PASSING_ERRORS = ["too_slow", "too_many_subscribers"];
const HOME = import.meta.url.startsWith("http") ? import.meta.url : "http://127.0.0.1:8765/";
const NO_ANSWER = "the service does not answer";

/**
 * Calls `onMessage` with each message, and with `{type: "offline", detail}` whenever the link is
 * lost. It reconnects until the function that it returns is called.
 */
export function subscribe(options, onMessage) {
  const { url = new URL(".", HOME), stream, types = [], token, resume = true } = options;
  const base = String(url).replace(/^ws/, "http").replace(/\/?$/, "/");
  let cursor = "";
  let wanted = true;
  let hangUp = () => {};

  /** One connection, from start to end. Gives the reason why it ended. */
  async function converse() {
    const secret = typeof token === "function" ? await token() : token;
    if (!wanted) return "";
    const query = { stream, types: types.join(","), token: secret, after: resume && cursor };
    const given = new URLSearchParams(Object.entries(query).filter(([, value]) => value));
    const socket = new WebSocket(`${base.replace(/^http/, "ws")}v1/events?${given}`);
    let wasGreeted = false;
    let isOver = false;
    socket.onmessage = ({ data }) => {
      if (isOver || !wanted) return;
      const message = JSON.parse(data);
      wasGreeted = true;
      cursor = message.cursor ?? cursor;
      if (message.type === "error" && !PASSING_ERRORS.includes(message.code)) wanted = false;
      onMessage(message);
    };
    const closed = new Promise((resolve) => (socket.onclose = socket.onerror = hangUp = resolve));
    await Promise.race([closed, untilFrozen(base, () => isOver)]);
    isOver = true;
    socket.close();
    // A browser hides why a socket was refused, so the cause can only be guessed.
    const isRefused = wanted && !wasGreeted && (await answers(base));
    return isRefused ? "the service refuses this token, or this page's origin" : NO_ANSWER;
  }

  (async () => {
    while (wanted) {
      const detail = await converse().catch(() => NO_ANSWER);
      if (!wanted) return;
      // Apart from this loop, so that an error in the callback cannot end it.
      queueMicrotask(() => onMessage({ type: "offline", detail }));
      await sleep(RETRY_MS);
    }
  })();

  return () => {
    wanted = false;
    hangUp();
  };
}

/** A frozen service keeps its sockets open, so only asking can tell. */
async function untilFrozen(base, isOver) {
  do await sleep(CHECK_MS);
  while (!isOver() && (await answers(base)));
}

function answers(base) {
  const options = { mode: "no-cors", cache: "no-store", signal: AbortSignal.timeout(PATIENCE_MS) };
  return fetch(`${base}healthz`, options).then(Boolean, () => false);
}

function sleep(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
