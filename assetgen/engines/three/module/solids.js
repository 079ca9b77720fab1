// For the example page's walker: the triangles near a point, out of meshes of any size.

import * as THREE from "three";

const TRIANGLES_A_CELL = 8;
// A triangle that spans more cells is listed once, and always looked at.
const MOST_CELLS = 256;
const grids = new WeakMap();

/** A geometry where it stands. */
export class Solid {
  #grid; #matrix; #inverse;

  constructor({ geometry, matrix }) {
    if (!grids.has(geometry)) grids.set(geometry, new Grid(geometry));
    this.#grid = grids.get(geometry);
    this.#matrix = matrix;
    this.#inverse = matrix.clone().invert();
    this.box = this.#grid.box.clone().applyMatrix4(matrix);
  }

  /** Those that touch the box, in the world. */
  triangles(box) {
    if (!box.intersectsBox(this.box)) return [];
    const found = this.#grid.triangles(box.clone().applyMatrix4(this.#inverse));
    for (const { a, b, c } of found) for (const corner of [a, b, c]) corner.applyMatrix4(this.#matrix);
    return found;
  }
}

/** A geometry's triangles, sorted into cells along X and Z. */
class Grid {
  #positions; #index; #side; #starts; #listed;
  #large = [];

  constructor({ index, attributes: { position } }) {
    [this.#positions, this.#index] = [position, index];
    this.box = new THREE.Box3().setFromBufferAttribute(position);
    const count = Math.floor((index ?? position).count / 3);
    this.#side = Math.ceil(Math.sqrt(count / TRIANGLES_A_CELL)) || 1;
    const [triangle, box] = [new THREE.Triangle(), new THREE.Box3()];
    const cellsOf = (number) => {
      const { a, b, c } = this.#read(number, triangle);
      return this.#cells(box.makeEmpty().expandByPoint(a).expandByPoint(b).expandByPoint(c), MOST_CELLS);
    };
    // A counting sort, which leaves each cell's start where its end was.
    const starts = (this.#starts = new Uint32Array(this.#side ** 2 + 1));
    for (let number = 0; number < count; number++) {
      const cells = cellsOf(number);
      if (!cells.length) this.#large.push(number);
      for (const cell of cells) starts[cell]++;
    }
    for (let cell = 1; cell < starts.length; cell++) starts[cell] += starts[cell - 1];
    this.#listed = new Uint32Array(starts.at(-1));
    for (let number = 0; number < count; number++)
      for (const cell of cellsOf(number)) this.#listed[--starts[cell]] = number;
  }

  triangles(box) {
    const numbers = new Set(this.#large);
    for (const cell of this.#cells(box, Infinity))
      for (let at = this.#starts[cell]; at < this.#starts[cell + 1]; at++) numbers.add(this.#listed[at]);
    const triangle = new THREE.Triangle();
    const found = [];
    for (const number of numbers)
      if (box.intersectsTriangle(this.#read(number, triangle))) found.push(triangle.clone());
    return found;
  }

  #read(number, triangle) {
    const corner = (which) => this.#index?.getX(3 * number + which) ?? 3 * number + which;
    return triangle.setFromAttributeAndIndices(this.#positions, corner(0), corner(1), corner(2));
  }

  /** None if there are more than `most`. */
  #cells({ min, max }, most) {
    const { min: low, max: high } = this.box;
    const step = (at, from, to) =>
      THREE.MathUtils.clamp(Math.floor((this.#side * (at - from)) / (to - from || 1)), 0, this.#side - 1);
    const [left, right] = [step(min.x, low.x, high.x), step(max.x, low.x, high.x)];
    const [top, bottom] = [step(min.z, low.z, high.z), step(max.z, low.z, high.z)];
    const cells = [];
    if ((right - left + 1) * (bottom - top + 1) > most) return cells;
    for (let row = top; row <= bottom; row++)
      for (let column = left; column <= right; column++) cells.push(row * this.#side + column);
    return cells;
  }
}
