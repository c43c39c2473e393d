// Talking to the service: HTTP requests and subscriptions, with its token if it has one.

import { subscribe as subscribeTo } from "../client.js";
import { byId, element, sleep } from "./dom.js";
import { sentence, withWhereToGo } from "./words.js";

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
    throw Object.assign(new Error(code === "bad_file" ? withWhereToGo(text) : sentence(text)), {
      code,
    });
  }
  return response;
}

export const get = async (path, query) => (await send("GET", path, { query })).json();

/** Post a file. The service reads one at a time, so this waits while another tab's is read. */
export async function upload(path, query, body) {
  for (;;) {
    try {
      return await send("POST", path, { query, body });
    } catch (error) {
      if (error.code !== "busy") throw error;
      await sleep(0.5);
    }
  }
}

export async function download(response, name) {
  const href = URL.createObjectURL(await response.blob());
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

async function askForToken(wasWrong) {
  byId("login-error").hidden = !wasWrong;
  const dialog = byId("login");
  if (!dialog.open) dialog.showModal();
  await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  sessionStorage.setItem("token", byId("token").value.trim());
}

/** Calls `onMessage` with each message, and with `{type: "offline"}` whenever the link is lost. */
export function subscribe(options, onMessage) {
  async function token() {
    // A browser hides why a websocket was refused, so a plain request finds out about the token.
    await send("GET", "v1/streams", { signal: AbortSignal.timeout(PATIENCE_MS) });
    return sessionStorage.getItem("token");
  }
  return subscribeTo({ ...options, token, resume: false }, onMessage);
}
