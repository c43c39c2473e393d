// Print each action. Runs in Node.js 22 or later, and in a page served from this machine.
//
// Usage: node subscribe.mjs [ws://127.0.0.1:8765]

const service = globalThis.process?.argv[2] ?? "ws://127.0.0.1:8765";
const socket = new WebSocket(`${service}/v1/events?types=action`);

socket.onmessage = ({ data }) => {
  const message = JSON.parse(data);
  if (message.type === "action") {
    console.log(`player ${message.player}: ${message.label} (${message.confidence})`);
  }
};
socket.onerror = () => console.error(`No connection to ${service}`);
