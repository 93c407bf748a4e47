// @ts-nocheck
// Numbers and values in words.

export const grouped = (number) => Math.round(number).toLocaleString("en");
export const counted = (count, noun) => `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export function rounded(value) {
  const size = Math.abs(value);
  if (size >= 1e7) return value.toExponential(1);
  return value.toLocaleString("en", size < 1 ? { maximumSignificantDigits: 2 } : { maximumFractionDigits: size < 1000 ? 1 : 0 });
}

/** A fraction, if it is short enough to tell a reader anything. */
export const shortFraction = (exact) => (exact.includes("/") && exact.length <= 24 ? exact : "");
