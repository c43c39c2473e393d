// Draws the edges of what a sensor can see.

import * as THREE from "./vendor/three.js";

const CORNERS = [
  [-1, -1],
  [1, -1],
  [1, 1],
  [-1, 1],
];
const ROD = new THREE.CylinderGeometry(0.007, 0.007, 1, 6, 1, true);
const UP = new THREE.Vector3(0, 1, 0);

/** The corners of a sensor's view at some distance from it, in the sensor's own axes. */
export const cornersAt = ({ across, up }, distance) =>
  CORNERS.map(([x, y]) => [x * across * distance, y * up * distance, distance]);

/** A frame of four thin rods. */
export class Edges extends THREE.Group {
  constructor() {
    super();
    const material = new THREE.MeshBasicMaterial({ color: "#8fa3b8" });
    this.add(...CORNERS.map(() => new THREE.Mesh(ROD, material)));
    this.visible = false;
  }

  /** Joins four points in the scene, or hides the frame if there are none. */
  join(points) {
    this.visible = points.length > 0;
    points.forEach((from, index) => {
      const rod = this.children[index];
      const along = points[(index + 1) % points.length].clone().sub(from);
      rod.position.copy(from).addScaledVector(along, 0.5);
      rod.scale.y = along.length();
      rod.quaternion.setFromUnitVectors(UP, along.normalize());
    });
  }
}
