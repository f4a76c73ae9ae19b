/** The clock of a run. Its position is a step number, fractional while it moves. */

import { clamp } from "./arrays.js";
import { prefersStillness } from "./dom.js";

const OPENING_PACE = 1.7; // steps a second
const RUN_SECONDS = 7;
const STEP_SECONDS = 0.25;

/**
 * Early steps matter most, so a long run starts slowly and gathers pace: its speed is
 * OPENING_PACE + growth·position, with the growth that ends it in RUN_SECONDS.
 * @param {number} steps
 */
function growthFor(steps) {
  if (steps <= OPENING_PACE * RUN_SECONDS) return 0;
  let growth = 1;
  for (let k = 0; k < 30; k++) growth = Math.log1p((growth * steps) / OPENING_PACE) / RUN_SECONDS;
  return growth;
}

export class Playback {
  steps = 0;
  /** Where the run stands when it is loaded: its end, unless it is a sweep around one model. */
  rest = 0;
  position = 0;
  speed = 1;
  playing = false;
  /** False at rest, where the stage shows the model and none of the solver's marks. */
  stepping = false;
  scrubbing = false;
  #played = false;
  #target = 0;
  #growth = 0;
  #lastTime = 0;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.onChange = onChange;
  }

  get step() {
    return Math.ceil(this.position);
  }

  get moving() {
    return this.position !== this.#target;
  }

  /** With reduced motion, playback jumps from state to state. */
  get shown() {
    return prefersStillness() ? this.step : this.position;
  }

  /** @type {(steps: number, rest: number, step: number | null) => void} */
  load(steps, rest, step) {
    this.steps = steps;
    this.rest = rest;
    this.#growth = growthFor(steps);
    this.toRest();
    if (step !== null && step <= steps) this.seek(step);
  }

  toRest() {
    this.seek(this.rest);
    this.stepping = this.#played = false;
  }

  /** @param {number} step */
  seek(step) {
    this.position = clamp(step, 0, this.steps);
    this.#head(this.position, false);
  }

  /** @param {number} change */
  stepBy(change) {
    const from = this.playing ? this.step : this.#target;
    this.position = from;
    this.#head(clamp(from + change, 0, this.steps), false);
    if (prefersStillness()) this.position = this.#target;
  }

  toggle() {
    if (this.playing) return this.seek(this.step);
    if (this.step >= this.steps || (this.step === this.rest && !this.#played)) this.position = 0;
    this.#played = true;
    this.#head(this.steps, this.steps > 0);
  }

  /** @param {number} now in milliseconds */
  advance(now) {
    const seconds = clamp((now - this.#lastTime) / 1000, 0, 0.25);
    this.#lastTime = now;
    const running = this.speed * (OPENING_PACE + this.#growth * this.position);
    const stride = seconds * (this.playing ? running : 1 / STEP_SECONDS);
    const left = this.#target - this.position;
    if (Math.abs(left) > stride) this.position += Math.sign(left) * stride;
    else [this.position, this.playing] = [this.#target, false];
  }

  /** @type {(target: number, playing: boolean) => void} */
  #head(target, playing) {
    this.#target = target;
    this.playing = playing;
    this.stepping = this.steps > 0;
    this.#lastTime = performance.now();
    this.onChange();
  }
}
