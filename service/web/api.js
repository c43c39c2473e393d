// Talking to the service: HTTP requests, and a subscription that reconnects by itself.

import { byId } from "./dom.js";

const RETRY_MS = 1000;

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

export async function send(method, path, { query, json, body } = {}) {
  const token = sessionStorage.getItem("token");
  const response = await fetch(address(path, query), {
    method,
    headers: {
      ...(token && { Authorization: `Bearer ${token}` }),
      ...(json && { "Content-Type": "application/json" }),
    },
    body: json ? JSON.stringify(json) : body,
  });
  if (response.status === 401) {
    await askForToken();
    return send(method, path, { query, json, body });
  }
  if (!response.ok) {
    const { detail } = await response.json().catch(() => ({}));
    throw new Error(detail?.[0]?.msg ?? detail ?? `The service answered ${response.status}.`);
  }
  return response;
}

export const get = async (path, query) => (await send("GET", path, { query })).json();

async function askForToken() {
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
