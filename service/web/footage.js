// Shows a dropped video under its skeletons. The browser plays its own copy of the file.

import { byId } from "./dom.js";

const MOST_DRIFT_S = 0.12;

/** Keeps the stage's video in step with the playback of its recording. */
export class Footage {
  #video = byId("footage");
  #file = null;

  /** `onReady` is called once the browser has a picture to show. */
  constructor(onReady) {
    this.#video.onloadeddata = onReady;
  }

  /** Whether there is a picture. The browser cannot play every video that the service reads. */
  get isShowing() {
    return !this.#video.hidden && this.#video.videoWidth > 0;
  }

  /** Shows a video file or, without one, hides the video. */
  open(file) {
    this.#video.hidden = !file;
    this.#video.pause();
    if (!file || file === this.#file) return;
    URL.revokeObjectURL(this.#video.src);
    this.#file = file;
    this.#video.src = URL.createObjectURL(file);
  }

  follow(time, isPlaying) {
    const video = this.#video;
    if (!this.isShowing) return;
    const drift = Math.abs(video.currentTime - time);
    if (drift > (isPlaying ? MOST_DRIFT_S : 0) && !(isPlaying && video.seeking))
      video.currentTime = time;
    if (!isPlaying) video.pause();
    else if (video.paused && !video.ended) video.play().catch(() => {});
  }
}
