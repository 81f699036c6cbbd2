// @ts-check
// Marks a typed number against the right value and the likely wrong ones.

import { readNumber } from "./numbers.js";

/** @import { Reading } from "./numbers.js" */

/**
 * @typedef {object} Key
 * @property {number[]} values The right value, then the likely wrong ones.
 * @property {number} tolerance
 * @property {boolean} percent The values are fractions, and the question asks for a percentage.
 */

/**
 * @typedef {object} Mark
 * @property {"right" | "known" | "rough" | "sign" | "wrong"} verdict
 * @property {number} value What the text was taken to mean.
 * @property {number} match Its place in the key's values, or -1.
 */

/**
 * Every value that the text can stand for in this question, the likeliest first.
 * @param {string} text
 * @param {Key} key
 * @returns {Reading[]}
 */
function meanings(text, key) {
  const { readings, percent } = readNumber(text);
  const hundredths = readings.map(({ value, step }) => ({ value: value / 100, step: step / 100 }));
  if (key.percent) return percent ? hundredths : [...hundredths, ...readings];
  if (!percent) return readings;
  // A right value above 1 is no share of a whole, so "17.5%" is taken to be in its own units.
  const inPoints = Math.abs(key.values[0]) > 1;
  return inPoints ? [...readings, ...hundredths] : [...hundredths, ...readings];
}

/**
 * @param {Reading} reading
 * @param {Key} key
 * @returns {Mark}
 */
function markReading({ value, step }, { values, tolerance }) {
  /** @type {(a: number, b: number, gap: number) => boolean} */
  const within = (a, b, gap) => Math.abs(a - b) <= gap + Math.abs(b) * 1e-12;
  const [right] = values;
  const match = values.findIndex((known) => within(value, known, tolerance));
  if (match >= 0) return { verdict: match === 0 ? "right" : "known", value, match };
  if (within(-value, right, tolerance)) return { verdict: "sign", value, match };
  const isRough = within(value, right, Math.min(step / 2, Math.abs(right) / 10));
  return { verdict: isRough ? "rough" : "wrong", value, match };
}

/**
 * One mark; none if the text is not a number; several if the learner must say which is meant.
 * The likeliest meaning stands unless it is wrong and another would be right.
 * @param {string} text
 * @param {Key} key
 * @param {number} [meant] The learner's reply to that question.
 * @returns {Mark[]}
 */
export function markNumber(text, key, meant) {
  const marks = meanings(text, key).map((reading) => markReading(reading, key));
  const chosen = marks.find(({ value }) => value === meant);
  if (chosen) return [chosen];
  const right = marks.findIndex(({ verdict }) => verdict === "right");
  return right > 0 ? [marks[0], marks[right]] : marks.slice(0, 1);
}
