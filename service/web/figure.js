// Draws one person in the 3D scene, from the twenty joints of Kinect v1.

import * as THREE from "./vendor/three.js";

const HEAD = 3;
const CHAINS = [
  [0, 2, 3],
  [2, 4, 5, 6, 7],
  [2, 8, 9, 10, 11],
  [0, 12, 13, 14, 15],
  [0, 16, 17, 18, 19],
];
const BONES = CHAINS.flatMap((chain) =>
  chain.slice(1).map((joint, index) => [chain[index], joint]),
);
const JOINTS = [...new Set(CHAINS.flat())];
const RADII = { [HEAD]: 0.105, 0: 0.055, 2: 0.055, 7: 0.045, 11: 0.045 };
const BALL = new THREE.SphereGeometry(1, 20, 14);
const ROD = new THREE.CylinderGeometry(1, 1, 1, 12, 1, true);
const DISC = new THREE.CircleGeometry(0.42, 40).rotateX(-Math.PI / 2);
const UP = new THREE.Vector3(0, 1, 0);

/** A stick figure: a ball for each joint, a rod for each bone, and a spot on the floor. */
export class Figure extends THREE.Group {
  #skin = new THREE.MeshLambertMaterial();
  #ghost = new THREE.MeshBasicMaterial({ transparent: true, opacity: 0.22 });
  #glow = new THREE.MeshBasicMaterial({ transparent: true, opacity: 0.14 });
  #balls = JOINTS.map(() => new THREE.Mesh(BALL, this.#skin));
  #rods = BONES.map(() => new THREE.Mesh(ROD, this.#skin));
  #spot = new THREE.Mesh(DISC, this.#glow);

  constructor() {
    super();
    this.#balls.forEach((ball, index) => ball.scale.setScalar(RADII[JOINTS[index]] ?? 0.036));
    this.add(...this.#balls, ...this.#rods, this.#spot);
  }

  /**
   * Moves the figure. `points` has a vector for each joint, or null for a lost joint.
   *
   * The joints whose numbers are in `guessed`, and their bones, are drawn faint.
   */
  pose(points, colour, guessed, hasSpot) {
    for (const material of [this.#skin, this.#ghost, this.#glow]) material.color.set(colour);
    const materialOf = (...joints) =>
      joints.some((joint) => guessed.includes(joint)) ? this.#ghost : this.#skin;
    this.#spot.visible = hasSpot;
    this.#balls.forEach((ball, index) => {
      const point = points[JOINTS[index]];
      ball.visible = Boolean(point);
      ball.material = materialOf(JOINTS[index]);
      if (point) ball.position.copy(point);
    });
    this.#rods.forEach((rod, index) => {
      const [from, to] = BONES[index].map((joint) => points[joint]);
      rod.visible = Boolean(from && to);
      if (!rod.visible) return;
      rod.material = materialOf(...BONES[index]);
      const along = to.clone().sub(from);
      const radius = index === 0 ? 0.042 : 0.025;
      rod.position.copy(from).lerp(to, 0.5);
      rod.scale.set(radius, along.length(), radius);
      rod.quaternion.setFromUnitVectors(UP, along.normalize());
    });
    const centre = points.find(Boolean);
    this.#spot.position.set(centre.x, 0.004, centre.z);
    this.top = (points[HEAD] ?? centre).clone().addScaledVector(UP, 0.2);
  }

  dispose() {
    this.removeFromParent();
    for (const material of [this.#skin, this.#ghost, this.#glow]) material.dispose();
  }
}
