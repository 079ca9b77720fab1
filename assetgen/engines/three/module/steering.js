// The port of assetgen's steering, by which weather follows changes without a jump.

import { LOOP_SECONDS, POLICY } from "./shaders.js";

const EASED = ["u_wind_strength", "u_wind_speed", "u_wind_direction", "u_weather_cover"];
const fraction = (value) => value - Math.floor(value);

export class Steering {
  #time = Infinity;
  #now;
  #travel;

  /** The uniforms at this time. A clock that is at 0, or has gone back, starts afresh. */
  step(seconds, wanted) {
    if (seconds < this.#time || seconds === 0) {
      this.#now = Object.fromEntries(EASED.map((name) => [name, wanted[name]]));
      this.#travel = [0, 0, wanted.u_wind_direction, 1];
      this.#time = 0;
    }
    const [now, travel, passed] = [this.#now, this.#travel, seconds - this.#time];
    this.#time = seconds;
    for (const name of EASED) {
      let gap = now[name] - wanted[name];
      if (name === "u_wind_direction") gap -= 360 * Math.round(gap / 360);
      gap *= Math.exp(-passed / POLICY.weather_ease);
      now[name] = wanted[name] + (Math.abs(gap) > 1e-4 ? gap : 0);
    }
    const speed = now.u_wind_speed;
    const tiles = speed > 0 ? Math.max((speed / wanted.u_wind_scale) * LOOP_SECONDS, 1) : 0;
    const turned = ((now.u_wind_direction - travel[2]) * Math.PI) / 180;
    // Whole tiles each way in a loop, so that steady weather repeats exactly.
    [Math.cos(turned), -Math.sin(turned)].forEach((share, axis) => {
      travel[axis] = fraction(travel[axis] + (Math.round(tiles * share) * passed) / LOOP_SECONDS);
    });
    return { ...now, u_wind_travel: [...travel] };
  }
}
