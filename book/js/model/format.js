// Numbers as text, written exactly as Python writes them, and typed text as numbers.
/** @import { Ratio } from "./scores.js" */
import { entry, say, withCommas } from "../words.js";

/**
 * Python's f"{value:.2f}". A tie goes to the even digit, so 1/8 is 0.12; toFixed says 0.13.
 * @param {number} value @param {number} digits
 */
export function fixed(value, digits) {
  if (!Number.isFinite(value)) return "nan";
  if (value < 0) return `-${unsigned(-value, digits)}`;
  return unsigned(value, digits);
}

/** @param {number} value @param {number} digits */
function unsigned(value, digits) {
  // Doubling loses nothing, so this finds the float's exact value: whole / divisor.
  let [whole, divisor] = [value, 1n];
  while (!Number.isInteger(whole)) [whole, divisor] = [whole * 2, divisor * 2n];
  const scaled = BigInt(whole) * 10n ** BigInt(digits);
  const [down, twiceTheRest] = [scaled / divisor, 2n * (scaled % divisor)];
  const up = twiceTheRest > divisor || (twiceTheRest === divisor && down % 2n === 1n);
  const text = String(up ? down + 1n : down).padStart(digits + 1, "0");
  return digits ? `${text.slice(0, -digits)}.${text.slice(-digits)}` : text;
}

/** The end of a calculation: "= 0.25" if that is exact, "≈ 0.33" if it is rounded.
 * @param {number} value @param {number} digits */
export function equals(value, digits) {
  const decimal = fixed(value, digits);
  const exact = Math.abs(value - Number(decimal)) <= 1e-14 * Math.max(value, Number(decimal));
  return `${exact ? "=" : "≈"} ${decimal}`;
}

/** "1/3" @param {Ratio} ratio */
export const fraction = ({ top, bottom }) => `${top}/${bottom}`;

/** "≈ 0.33" @param {Ratio} ratio @param {number} digits */
export const result = ({ value }, digits) =>
  Number.isNaN(value) ? say("ratio.undefined", { fraction: "" }).trim() : equals(value, digits);

/** "1/3 ≈ 0.33" @param {Ratio} ratio @param {number} digits */
export const worked = (ratio, digits) =>
  Number.isNaN(ratio.value)
    ? say("ratio.undefined", { fraction: fraction(ratio) })
    : `${fraction(ratio)} ${equals(ratio.value, digits)}`;

/** "1,234" @param {number} number */
export const count = (number) => number.toLocaleString("en-GB");

/** "1 case", or "1,234 cases". @param {number} number */
export const cases = (number) =>
  say(number === 1 ? "cases.one" : "cases.many", { count: count(number) });

/** A number without the noise in a float's last digits. @param {number} number */
export const plain = (number) => (Number.isNaN(number) ? "nan" : String(+number.toPrecision(15)));

/** The first few of a long list, so that a thousand classes still make a short sentence.
 * @template T @param {T[]} items @param {number} most */
export const shortened = (items, most) =>
  items.length > most ? [...items.slice(0, most), "…"] : items;

/** @param {string} name */
const quoted = (name) => (name.includes("'") ? `"${name}"` : say("listing.quoted", { name }));

/** The first few names, and how many more there are.
 * @param {string[]} names @param {(name: string) => string} write */
function listed(names, write) {
  const most = entry("limits.most_listed");
  const first = withCommas(names.slice(0, most).map(write));
  const rest = names.length - most;
  return rest > 0 ? say("listing.more", { names: first, count: count(rest) }) : first;
}

/** Names in quotation marks, as in helpers/_checks/messages.py. @param {string[]} names */
export const listing = (names) => listed(names, quoted);

/** "class 1" for a label that is a bare number, which would read as a count. Any other is kept.
 * @param {string} name */
export const called = (name) =>
  /^-?\d+(\.\d+)?$/.test(name) ? say("listing.class", { name }) : name;

/** A class in a sentence: class 1, or 'fraud' in quotation marks. @param {string} name */
export function mention(name) {
  const number = name.match(/-?\d+(\.\d+)?$/)?.[0];
  // The rows of a matrix with no labels are already named "class 0", "class 1" and so on.
  const isNumbered = number && [number, called(number)].includes(name);
  return isNumbered ? called(name) : quoted(name);
}

/** Several classes in a sentence. @param {string[]} names */
export const mentions = (names) => listed(names, mention);

/** The full-width digits, letters and punctuation of a Japanese keyboard, as ordinary ones.
 * Its key for a point gives 。 @param {string} text */
export const halfWidth = (text) =>
  text
    .replace(/[\uff01-\uff5e\u3000]/g, (wide) => wide.normalize("NFKC"))
    .replace(/(?<=\d)。(?=\d)/g, ".");

export const LARGEST_COUNT = 999_999_999;

/** The count that a reader typed, such as "1,200" or "１２", or NaN. @param {string} text */
export function typedCount(text) {
  const typed = halfWidth(text).replaceAll("、", ",").trim();
  const number = /^(\d+|\d{1,3}(,\d{3})+)$/.test(typed) ? Number(typed.replaceAll(",", "")) : NaN;
  return number <= LARGEST_COUNT ? number : NaN;
}
