// Subscribe to a kinesic service, from a page or from Node.js 22. The types are in client.d.ts.
//
//   import { subscribe } from "http://127.0.0.1:8765/client.js";
//   subscribe({ types: ["action"] }, (message) => console.log(message));

const RETRY_MS = 1000;
const CHECK_MS = 1000;
const TIMEOUT_MS = 4000;
const TEMPORARY_ERRORS = ["too_slow", "too_many_subscribers"];
const HOME = import.meta.url.startsWith("http") ? import.meta.url : "http://127.0.0.1:8765/";
const NO_ANSWER = "the service does not answer";

/**
 * Subscribes to a service, and returns a function that unsubscribes.
 *
 * It calls `onMessage` with each message, and with `{type: "offline", detail}` whenever the
 * connection is lost. It keeps reconnecting until it is unsubscribed or permanently refused.
 */
export function subscribe(options, onMessage) {
  const { url = new URL(".", HOME), stream, types = [], token, resume = true } = options;
  const base = String(url).replace(/^ws/, "http").replace(/\/?$/, "/");
  let cursor = "";
  let isSubscribed = true;
  let disconnect = () => {};

  /** Runs one connection until it ends, and returns the reason why it ended. */
  async function connectOnce() {
    const secret = typeof token === "function" ? await token() : token;
    if (!isSubscribed) return "";
    const query = { stream, types: types.join(","), token: secret, after: resume && cursor };
    const parameters = new URLSearchParams(Object.entries(query).filter(([, value]) => value));
    const socket = new WebSocket(`${base.replace(/^http/, "ws")}v1/events?${parameters}`);
    let wasGreeted = false;
    let isOver = false;
    socket.onmessage = ({ data }) => {
      if (isOver || !isSubscribed) return;
      const message = JSON.parse(data);
      wasGreeted = true;
      cursor = message.cursor ?? cursor;
      if (message.type === "error" && !TEMPORARY_ERRORS.includes(message.code))
        isSubscribed = false;
      onMessage(message);
    };
    const closed = new Promise((resolve) => {
      socket.onclose = socket.onerror = resolve;
      disconnect = resolve;
    });
    await Promise.race([closed, untilFrozen(base, () => isOver)]);
    isOver = true;
    socket.close();
    // A browser hides why a socket was refused, so the cause can only be guessed.
    const isRefused = isSubscribed && !wasGreeted && (await answers(base));
    return isRefused ? "the service refuses this token, or this page's origin" : NO_ANSWER;
  }

  (async () => {
    while (isSubscribed) {
      const detail = await connectOnce().catch(() => NO_ANSWER);
      if (!isSubscribed) return;
      // Call back outside this loop, so that an error in the callback cannot end the loop.
      queueMicrotask(() => onMessage({ type: "offline", detail }));
      await sleep(RETRY_MS);
    }
  })();

  return () => {
    isSubscribed = false;
    disconnect();
  };
}

/**
 * Polls the service until it stops answering, or until `isOver()`.
 *
 * A frozen service keeps its sockets open, so only a request can detect it.
 */
async function untilFrozen(base, isOver) {
  do await sleep(CHECK_MS);
  while (!isOver() && (await answers(base)));
}

/** Resolves to whether the service answers a health check in time. */
function answers(base) {
  const options = { mode: "no-cors", cache: "no-store", signal: AbortSignal.timeout(TIMEOUT_MS) };
  return fetch(`${base}healthz`, options).then(Boolean, () => false);
}

function sleep(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
