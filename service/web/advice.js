// What to tell someone who is looking at an empty stage.

const TITLES = {
  waiting: "Waiting for frames",
  silent: "The stream has gone quiet",
  ended: "The stream has ended",
  failed: "The stream has failed",
};

/** A status's detail as a sentence. One about the field `t` keeps its small letter. */
export const sentence = (detail) =>
  detail && `${detail.replace(/^\w\w/, (start) => start[0].toUpperCase() + start[1])}.`;

/** A heading and a next step, or null if all is well. `status` is the chosen stream's, if any. */
export function adviceFor(online, status, seesNobody) {
  if (!online) return ["Reconnecting", "The service does not answer. This page keeps trying."];
  if (!status) {
    return [
      "No sensor yet",
      "Start the service with --source kinect or --source webcam, run kinesic forward where the sensor is, or drop a recording here.",
    ];
  }
  if (status.state !== "running") {
    const next =
      status.state === "silent" ? " If it lasts, run kinesic doctor where the sensor is." : "";
    return [TITLES[status.state], sentence(status.detail) + next];
  }
  if (seesNobody) return ["Nobody in view", "Stand 1.5 to 4 m from the sensor, facing it."];
  return null;
}
