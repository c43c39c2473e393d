// Talking to the service: HTTP requests, and a subscription that reconnects by itself.

import { sentence } from "./advice.js";
import { byId, element } from "./dom.js";

const RETRY_MS = 1000;
const PATIENCE_MS = 4000;

// A token in the address is moved out of it, so that it stays out of the history and of screenshots.
const given = new URLSearchParams(location.search).get("token");
if (given) {
  sessionStorage.setItem("token", given);
  history.replaceState(null, "", location.pathname + location.hash);
}

export function address(path, query = {}) {
  const url = new URL(path, location.href);
  url.search = new URLSearchParams(query);
  return url;
}

export async function send(method, path, options = {}) {
  const { query, json, body, signal } = options;
  const token = sessionStorage.getItem("token");
  // A header cannot hold every character that someone may paste.
  const inHeader = /^[!-~]+$/.test(token ?? "");
  const response = await fetch(address(path, { ...query, ...(token && !inHeader && { token }) }), {
    method,
    signal,
    headers: {
      ...(inHeader && { Authorization: `Bearer ${token}` }),
      ...(json && { "Content-Type": "application/json" }),
    },
    body: json ? JSON.stringify(json) : body,
  }).catch(() => {
    throw new Error("The service does not answer. Check that it is still running.");
  });
  if (response.status === 401) {
    if (token === sessionStorage.getItem("token")) await askForToken(Boolean(token));
    return send(method, path, { query, json, body });
  }
  if (!response.ok) {
    const { code, detail } = await response.json().catch(() => ({}));
    const text = detail ?? `the service answered ${response.status}`;
    // One about a file starts with the file's own name.
    throw Object.assign(new Error(code === "bad_file" ? text : sentence(text)), { code });
  }
  return response;
}

export const get = async (path, query) => (await send("GET", path, { query })).json();

export async function download(response, name) {
  const href = URL.createObjectURL(await response.blob());
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** A service that is frozen keeps its sockets open, so only asking can tell. */
export function answers() {
  const asked = send("GET", "healthz", { signal: AbortSignal.timeout(PATIENCE_MS) });
  return asked.then(Boolean, () => false);
}

async function askForToken(wasWrong) {
  byId("login-error").hidden = !wasWrong;
  const dialog = byId("login");
  if (!dialog.open) dialog.showModal();
  await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  sessionStorage.setItem("token", byId("token").value.trim());
}

/** Calls `onMessage` with each message, and with `{type: "offline"}` whenever the link is lost. */
export function subscribe(query, onMessage) {
  let socket;
  let wanted = true;

  function retry() {
    if (!wanted) return;
    onMessage({ type: "offline" });
    setTimeout(connect, RETRY_MS);
  }

  async function connect() {
    // A browser hides why a websocket was refused, so a plain request finds out about the token.
    const reachable = await get("v1/streams").catch(() => null);
    if (!wanted || !reachable) return retry();
    const token = sessionStorage.getItem("token");
    const url = address("v1/events", { ...query, ...(token && { token }) });
    socket = new WebSocket(url.href.replace(/^http/, "ws"));
    socket.onmessage = ({ data }) => wanted && onMessage(JSON.parse(data));
    socket.onclose = retry;
  }

  connect();
  return () => {
    wanted = false;
    socket?.close();
  };
}
