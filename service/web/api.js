// HTTP requests and subscriptions to the service, with its token if it needs one.

import { subscribe as subscribeTo } from "../client.js";
import { byId, element, sleep } from "./dom.js";
import { sentence, withOptionHint } from "./words.js";

const TIMEOUT_MS = 4000;

// Move a token out of the address, so that it stays out of the browser's history and screenshots.
const tokenInUrl = new URLSearchParams(location.search).get("token");
if (tokenInUrl) {
  sessionStorage.setItem("token", tokenInUrl);
  history.replaceState(null, "", location.pathname + location.hash);
}

export function address(path, query = {}) {
  const url = new URL(path, location.href);
  url.search = new URLSearchParams(query);
  return url;
}

/**
 * Makes an HTTP request, and asks the user for the token if the service wants one.
 *
 * On failure it throws an `Error` with a message for the user, and the service's `code` if any.
 */
export async function send(method, path, options = {}) {
  const { query, json, body, signal } = options;
  const token = sessionStorage.getItem("token");
  // A header cannot hold every character that someone may paste.
  const inHeader = /^[!-~]+$/.test(token ?? "");
  const url = address(path, token && !inHeader ? { ...query, token } : query);
  const response = await fetch(url, {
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
    return send(method, path, options);
  }
  if (!response.ok) {
    const { code, detail } = await response.json().catch(() => ({}));
    const text = detail ?? `the service answered ${response.status}`;
    // An error about a file starts with the file's name, which must not be capitalised.
    const message = code === "bad_file" ? withOptionHint(text) : sentence(text);
    throw Object.assign(new Error(message), { code });
  }
  return response;
}

export const get = async (path, query) => (await send("GET", path, { query })).json();

/** Posts a file. Retries while the service is busy, since it reads one file at a time. */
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

/** Saves a response's body as a file on the user's machine. */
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

/** Calls `onMessage` with each message, and with `{type: "offline"}` on each disconnection. */
export function subscribe(options, onMessage) {
  async function token() {
    // A browser hides why a websocket was refused, so check the token with a plain request first.
    await send("GET", "v1/streams", { signal: AbortSignal.timeout(TIMEOUT_MS) });
    return sessionStorage.getItem("token");
  }
  return subscribeTo({ ...options, token, resume: false }, onMessage);
}
