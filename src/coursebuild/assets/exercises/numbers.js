// @ts-check
// Reads a number as people type it.

/**
 * @typedef {object} Reading
 * @property {number} value
 * @property {number} step One unit of the last digit typed.
 */

const SUPERSCRIPT = /[⁺⁻]?[⁰¹²³⁴-⁹]+/g;
const DASH = /[−‐-―]/g;
const INVISIBLE = /\p{Cf}/gu;

const NUMBER = new RegExp(
  [
    /^[=≈~]? ?/,
    /(?<sign>[+-]?) ?(?:(?:us)?\p{Sc} ?)?(?<lateSign>[+-]?)/u,
    /(?<digits>[.,]?\d(?:[\d.,' ]*\d)?)[.,]?/,
    /(?: ?(?:e|[x×*·] ?10 ?(?:\^|\*\*)) ?[({]?(?<exponent>[+-]?\d+)[)}]?)?/,
    / ?(?<percent>%|per ?cent\b)?/,
    / ?(?<unit>[\p{Sc}\p{L}/°×][\p{Sc}\p{L}/ .]*(?:\^2)?)?$/u,
  ].map((piece) => piece.source).join(""),
  "u",
);

// Words that would change the value, and so cannot be passed over like a unit.
const NOT_A_UNIT = /^(?:[ekm]|bn|pi|(?:hundred|thousand|million|billion)(?:th)?s?)\b/;

// Digits in threes (or in India's twos, then a three), with one separator throughout.
const GROUPED = /^[1-9]\d{0,2}([.,' ])(?:(?:\d{3}\1)*|(?:\d{2}\1)*)\d{3}$/;

/**
 * The digits as a whole part and a fraction, if `mark` can be their decimal mark.
 * @param {string} digits
 * @param {string} mark
 */
function split(digits, mark) {
  const [whole, fraction = "", ...extra] = digits.split(mark);
  const valid = !extra.length && /^\d*$/.test(fraction) &&
    (/^\d*$/.test(whole) || GROUPED.test(whole));
  return valid ? [{ whole: whole.replace(/\D/g, ""), fraction }] : [];
}

/**
 * What the text can mean, the course's own convention first: "7,756" is 7756 or 7.756.
 * There are no readings if it is not one number.
 * @param {string} text
 * @returns {{readings: Reading[], percent: boolean}}
 */
export function readNumber(text) {
  const plain = text.replace(SUPERSCRIPT, "^$&").normalize("NFKC").toLowerCase()
    .replace(INVISIBLE, "").replace(DASH, "-").replaceAll("’", "'").replace(/\s+/g, " ").trim();
  const found = NUMBER.exec(plain)?.groups;
  if (!found || (found.sign && found.lateSign) || NOT_A_UNIT.test(found.unit ?? "")) {
    return { readings: [], percent: false };
  }
  const sign = found.sign + found.lateSign;
  const exponent = Number(found.exponent ?? 0);
  const readings = [".", ","].flatMap((mark) => split(found.digits, mark))
    .map(({ whole, fraction }) => ({
      value: Number(`${sign}${whole}.${fraction}e${exponent}`),
      step: 10 ** (exponent - fraction.length),
    }))
    .filter(({ value }, at, all) => Number.isFinite(value) && value !== all[at - 1]?.value);
  return { readings, percent: found.percent !== undefined };
}

/**
 * A number written so that it cannot be misread: no grouping, and a real minus sign.
 * @param {number} value
 * @param {boolean} asPercent
 */
export function writeNumber(value, asPercent) {
  const rounded = Number((asPercent ? value * 100 : value).toPrecision(14));
  return String(rounded).replaceAll("-", "−") + (asPercent ? "%" : "");
}
