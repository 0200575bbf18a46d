// Numbers as text, written exactly as Python writes them.
const Format = (() => {
  /** Python's f"{value:.2f}". A tie goes to the even digit, so 1/8 is 0.12; toFixed says 0.13. */
  function fixed(value, digits) {
    if (!Number.isFinite(value)) return "nan";
    // Doubling loses nothing, so this finds the float's exact value: whole / divisor.
    let [whole, divisor] = [value, 1n];
    while (!Number.isInteger(whole)) [whole, divisor] = [whole * 2, divisor * 2n];
    const scaled = BigInt(whole) * 10n ** BigInt(digits);
    const [down, twiceTheRest] = [scaled / divisor, 2n * (scaled % divisor)];
    const up = twiceTheRest > divisor || (twiceTheRest === divisor && down % 2n === 1n);
    const text = String(up ? down + 1n : down).padStart(digits + 1, "0");
    return digits ? `${text.slice(0, -digits)}.${text.slice(-digits)}` : text;
  }

  /** The end of a calculation: "= 0.25" if that is exact, "≈ 0.33" if it is rounded. */
  function equals(value, digits) {
    const decimal = fixed(value, digits);
    const exact = Math.abs(value - decimal) <= 1e-14 * Math.max(value, decimal);
    return `${exact ? "=" : "≈"} ${decimal}`;
  }

  const fraction = ({ top, bottom }) => `${top}/${bottom}`;
  const result = ({ value }, digits) =>
    Number.isNaN(value) ? "(undefined)" : equals(value, digits);
  const ratio = (parts, digits) => `${fraction(parts)} ${result(parts, digits)}`;
  const count = (number) => number.toLocaleString("en-GB");
  const cases = (number) => `${count(number)} ${number === 1 ? "case" : "cases"}`;

  /** The first few of a long list, so that a thousand classes still make a short sentence. */
  const shortened = (items, most) => (items.length > most ? [...items.slice(0, most), "…"] : items);

  return { fixed, equals, fraction, result, ratio, count, cases, shortened };
})();
