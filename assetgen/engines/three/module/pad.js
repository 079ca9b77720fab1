// What the example page's user asks of the walker, by keys and mouse or with two thumbs.

import { MathUtils, Vector2 } from "three";

const RADIANS_A_PIXEL = { mouse: 0.0025, finger: 0.006 };
// In pixels: how far a thumb goes for a full walk, and for a run.
const [WALKS, RUNS] = [40, 90];
const MOST_PITCH = 1.5;

export class Pad {
  heading = 0;
  pitch = 0;
  #keys = new Set();
  #stick;
  /** Where each pointer that looks round last was. */
  #looking = new Map();

  constructor(canvas) {
    canvas.style.touchAction = "none";
    addEventListener("keydown", ({ code }) => this.#keys.add(code));
    addEventListener("keyup", ({ code }) => this.#keys.delete(code));
    addEventListener("blur", () => this.#keys.clear());

    let hasDragged;
    canvas.addEventListener("pointerdown", (event) => {
      const at = new Vector2().copy(event);
      hasDragged = false;
      if (event.pointerType !== "mouse" && at.x < innerWidth / 2)
        this.#stick ??= { id: event.pointerId, from: at, way: new Vector2() };
      else this.#looking.set(event.pointerId, at);
    });
    addEventListener("pointermove", (event) => {
      const last = this.#looking.get(event.pointerId);
      if (document.pointerLockElement === canvas) this.#turn(event.movementX, event.movementY, "mouse");
      else if (event.pointerId === this.#stick?.id) this.#stick.way.subVectors(event, this.#stick.from);
      else if (last) {
        this.#turn(event.x - last.x, event.y - last.y, event.pointerType === "mouse" ? "mouse" : "finger");
        hasDragged ||= last.distanceTo(event) > 2;
        last.copy(event);
      }
    });
    for (const type of ["pointerup", "pointercancel"]) {
      addEventListener(type, ({ pointerId, pointerType }) => {
        if (pointerId === this.#stick?.id) this.#stick = undefined;
        // Where a browser refuses, dragging still looks round.
        if (this.#looking.delete(pointerId) && pointerType === "mouse" && !hasDragged)
          canvas.requestPointerLock?.()?.catch(() => {});
      });
    }
  }

  /** To the right and backwards, of a length up to 1. */
  get way() {
    const right = this.#held("KeyD", "ArrowRight") - this.#held("KeyA", "ArrowLeft");
    const back = this.#held("KeyS", "ArrowDown") - this.#held("KeyW", "ArrowUp");
    const way = this.#stick?.way.clone().divideScalar(WALKS) ?? new Vector2(right, back);
    return way.clampLength(0, 1);
  }

  get runs() {
    return this.#held("ShiftLeft", "ShiftRight") || this.#stick?.way.length() > RUNS;
  }

  get jumps() {
    return this.#held("Space");
  }

  #held(...codes) {
    return codes.some((code) => this.#keys.has(code));
  }

  #turn(x, y, pointer) {
    this.heading -= x * RADIANS_A_PIXEL[pointer];
    this.pitch = MathUtils.clamp(this.pitch - y * RADIANS_A_PIXEL[pointer], -MOST_PITCH, MOST_PITCH);
  }
}
