// The 3D view.

import { byId, colourOf, element } from "./dom.js";
import { cornersAt, Edges } from "./edges.js";
import { Figure } from "./figure.js";
import * as THREE from "./vendor/three.js";
import { limbOf, spoken } from "./words.js";

const GROUND = "#0b1017";
const GAP_PX = 4;
const LONG_LABEL = 14;
const FIELD_DEG = 36;
const HIPS = 0;
const SHOULDERS = 2;
const UP = new THREE.Vector3(0, 1, 0);

/** Draws skeletons on a floor, as in a mirror, each with a text tag above the head. */
export class Stage {
  #scene = new THREE.Scene();
  #camera = new THREE.PerspectiveCamera(FIELD_DEG, 1, 0.1, 40);
  #grid = new THREE.GridHelper(9, 18, "#33465c", "#33465c").translateZ(-4.5);
  #fog = new THREE.Fog(GROUND, 4.5, 10);
  #edges = new Edges();
  // The camera's view, while the skeletons are drawn over its video.
  #overlaid = null;
  #people = new Map();
  #focus = null;
  #floorY = null;
  #scheduled = false;

  constructor(container, { tags = true, distance = 4.1 } = {}) {
    Object.assign(this, { container, tags, distance });
    const sun = new THREE.DirectionalLight("#ffffff", 1.8);
    sun.position.set(2, 4, 3);
    this.#scene.add(sun, new THREE.HemisphereLight("#ffffff", "#33445a", 1.5));
    this.#scene.add(this.#grid, this.#edges);
    try {
      this.renderer = new THREE.WebGLRenderer({ antialias: true, alpha: true });
      container.prepend(this.renderer.domElement);
    } catch {
      container.prepend(
        element("p", { className: "hint" }, "No 3D view: this browser has no WebGL."),
      );
    }
    new ResizeObserver(() => this.#resize()).observe(container);
  }

  /**
   * Draws one frame.
   *
   * Each body has an `id` and `joints`, and may have `guessed`, `player`, `actions`, `progress` and
   * `pointer`. The sensor's `floor` and `view` are drawn if they are known. `overVideo` draws the
   * skeletons where the video shows them, and says whether it `isMirrored`.
   */
  show(bodies, { floor, view } = {}, overVideo = null) {
    this.#overlaid = overVideo && view;
    this.#grid.visible = !this.#overlaid;
    this.#scene.fog = this.#overlaid ? null : this.#fog;
    if (this.#overlaid) this.#edges.join([]);
    const all = this.#overlaid ? flattened(bodies, overVideo) : this.#onTheFloor(bodies, floor, view);
    const placed = all.filter(({ points }) => points.some(Boolean));
    for (const [id, { figure, tag, cursor }] of this.#people) {
      if (placed.some((body) => body.id === id)) continue;
      figure.dispose();
      tag.remove();
      cursor.remove();
      this.#people.delete(id);
    }
    for (const { id, points, guessed = [], player, actions = [], progress, pointer } of placed) {
      const { figure, tag, cursor } = this.#people.get(id) ?? this.#add(id);
      figure.pose(points, colourOf(player), guessed, !this.#overlaid);
      const labels = [...new Set(actions.map(({ label }) => spoken(label)))];
      const idle = progress ? spoken(progress.label) : `player ${player}`;
      const text = labels.join(" + ") || idle;
      const limb = actions.length === 1 ? limbOf(actions[0]) : "";
      tag.replaceChildren(text, ...(limb ? [element("small", {}, ` ${limb}`)] : []));
      tag.hidden = !this.tags || !player;
      tag.classList.toggle("acting", labels.length > 0);
      tag.classList.toggle("long", text.length > LONG_LABEL);
      tag.classList.toggle("filling", Boolean(progress) && !labels.length);
      tag.style.setProperty("--progress", progress?.value ?? 0);
      for (const node of [tag, cursor]) node.style.setProperty("--colour", colourOf(player));
      cursor.hidden = !pointer;
      if (pointer) {
        for (const name of ["x", "y", "press", "dwell"])
          cursor.style.setProperty(`--${name}`, pointer[name]);
      }
    }
    this.container.style.setProperty("--people", placed.length || 1);
    this.#draw();
  }

  /** Forgets where the floor and the people were, before something else is shown. */
  reset() {
    this.#focus = this.#floorY = null;
    this.show([]);
  }

  #add(id) {
    const person = {
      figure: new Figure(),
      tag: element("div", { className: "tag" }),
      cursor: element("div", { className: "cursor" }),
    };
    this.#scene.add(person.figure);
    this.container.append(person.tag);
    if (this.tags) byId("pointers").append(person.cursor);
    this.#people.set(id, person);
    return person;
  }

  /**
   * Gives each body `points`: its joints in the scene, where the floor is level at y = 0.
   *
   * It also frames the sensor's view at the nearest person's distance.
   */
  #onTheFloor(bodies, floor, view) {
    const level = new THREE.Quaternion();
    const hasFloor = floor && floor[1] > 0.5;
    if (hasFloor)
      level.setFromUnitVectors(new THREE.Vector3(floor[0], floor[1], -floor[2]).normalize(), UP);
    const inScene = (joint) =>
      joint?.[2] == null
        ? null
        : new THREE.Vector3(joint[0], joint[1], -joint[2]).applyQuaternion(level);
    const placed = bodies.map((body) => ({ ...body, points: body.joints.map(inScene) }));
    const nearest = Math.min(...bodies.map(({ joints }) => joints[SHOULDERS]?.[2] ?? Infinity));
    const corners = view && nearest < Infinity ? cornersAt(view, nearest).map(inScene) : [];
    const points = placed.flatMap((body) => body.points).filter(Boolean);
    if (points.length) {
      // With no floor plane, the floor follows the lowest joint, slowly enough that jumps show.
      const lowest = Math.min(...points.map((point) => point.y)) - 0.04;
      if (this.#floorY === null) this.#floorY = lowest;
      else this.#floorY += 0.02 * (lowest - this.#floorY);
    }
    for (const point of [...points, ...corners]) point.y += hasFloor ? floor[3] : -this.#floorY;
    this.#edges.join(corners);
    return placed;
  }

  #resize() {
    const { clientWidth: width, clientHeight: height } = this.container;
    if (!width || !height) return; // Hidden. An invalid aspect would break the camera for good.
    this.renderer?.setPixelRatio(Math.min(devicePixelRatio, 2));
    this.renderer?.setSize(width, height, false);
    this.#camera.aspect = width / height;
    this.#camera.updateProjectionMatrix();
    this.renderer?.render(this.#scene, this.#camera); // At once, since resizing has cleared it.
    this.#draw();
  }

  /** Schedules one render for the next animation frame. */
  #draw() {
    if (this.#scheduled) return;
    this.#scheduled = true;
    requestAnimationFrame(() => {
      this.#scheduled = false;
      if (this.#overlaid) this.#aimAsTheVideo();
      else this.#aimCamera();
      this.#camera.updateProjectionMatrix();
      this.#camera.updateMatrixWorld();
      this.renderer?.render(this.#scene, this.#camera);
      this.#placeTags();
    });
  }

  /** Puts each tag above its head, wholly in view, and moves it if it would meet another box. */
  #placeTags() {
    const { clientWidth: width, clientHeight: height } = this.container;
    const { offsetLeft, offsetTop, offsetWidth, offsetHeight } = byId("pointers");
    const taken = [{ left: offsetLeft, top: offsetTop, wide: offsetWidth, high: offsetHeight }];
    for (const { figure, tag } of this.#people.values()) {
      if (tag.hidden) continue;
      const { x, y } = figure.top.clone().project(this.#camera);
      const [wide, high] = [tag.offsetWidth + GAP_PX, tag.offsetHeight + GAP_PX];
      const left = Math.max(0, Math.min((width * (1 + x) - wide) / 2, width - wide));
      const above = Math.max(0, (height * (1 - y)) / 2 - high);
      const beside = taken.filter((box) => left < box.left + box.wide && box.left < left + wide);
      const isFree = (top) =>
        top >= 0 && beside.every((box) => top + high <= box.top || box.top + box.high <= top);
      const top = [above, ...beside.flatMap((box) => [box.top - high, box.top + box.high])]
        .filter(isFree)
        .toSorted((a, b) => Math.abs(a - above) - Math.abs(b - above))[0];
      taken.push({ left, top, wide, high });
      Object.assign(tag.style, { left: `${left}px`, top: `${top}px` });
    }
  }

  /** Eases the camera towards a position from which everyone is in view. */
  #aimCamera() {
    const tops = [...this.#people.values()].map(({ figure }) => figure.top);
    if (tops.length) {
      const xs = tops.map((top) => top.x);
      const left = Math.min(...xs);
      const right = Math.max(...xs);
      const back = Math.max(0, ((right - left + 1.6) * 1.6) / this.#camera.aspect - this.distance);
      const nearest = Math.max(...tops.map((top) => top.z));
      const target = new THREE.Vector3((left + right) / 2, 0.98, nearest + back);
      this.#focus = this.#focus?.lerp(target, 0.02) ?? target;
    }
    const focus = this.#focus ?? new THREE.Vector3(0, 0.98, -2.5);
    this.#camera.position
      .copy(focus)
      .add(new THREE.Vector3(0.22, 0.14, 1).multiplyScalar(this.distance));
    this.#camera.lookAt(focus);
    this.#camera.fov = FIELD_DEG;
  }

  /** Puts the camera where the video's was, with the video fitted inside the stage. */
  #aimAsTheVideo() {
    const { across, up } = this.#overlaid;
    this.#camera.fov = (360 / Math.PI) * Math.atan(Math.max(up, across / this.#camera.aspect));
    this.#camera.position.set(0, 0, 0);
    this.#camera.quaternion.identity();
  }
}

/** Gives each body `points` in one plane at its hips' distance, as a camera's joints were found. */
function flattened(bodies, { isMirrored }) {
  return bodies.map((body) => {
    const pointOf = ([x, y]) => new THREE.Vector3(isMirrored ? x : -x, y, -body.joints[HIPS][2]);
    return { ...body, points: body.joints.map((x) => (x?.[2] == null ? null : pointOf(x))) };
  });
}
