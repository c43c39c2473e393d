// The advice that is shown when the stage is empty.

import { sentence } from "./words.js";

const TITLES = {
  waiting: "Waiting for the sensor",
  silent: "The stream has gone quiet",
  ended: "The stream has ended",
  failed: "The stream has failed",
};

/**
 * Returns a heading and a next step for the user, or null if all is well.
 *
 * `status` is the chosen stream's status, if there is one.
 */
export function adviceFor(online, status, seesNobody) {
  if (!online) return ["Reconnecting", "The service does not answer. This page keeps trying."];
  if (!status) return ["No sensor yet", "Stop the service, and start it with the one you have."];
  if (status.state !== "running") {
    const next =
      status.state === "silent" ? " If it lasts, run kinesic doctor where the sensor is." : "";
    return [TITLES[status.state], sentence(status.detail) + next];
  }
  if (seesNobody) return ["Nobody in view", "Stand about 2 m from the sensor, facing it."];
  return null;
}
