/** More digits would show only noise. */
const TWO_DIGITS = new Intl.NumberFormat('en-US', { maximumSignificantDigits: 2 });

export const formatRoughly = (value: number) => TWO_DIGITS.format(value);

export const formatCount = (count: number) => count.toLocaleString('en-US');

export function formatDuration(milliseconds: number): string {
  // Rounding comes first, or 0.999 ms would read 1,000 µs.
  const rounded = Number(milliseconds.toPrecision(2));
  if (rounded >= 1) return `${formatRoughly(rounded)} ms`;
  if (rounded >= 1e-3) return `${formatRoughly(rounded * 1e3)} µs`;
  return `${formatRoughly(rounded * 1e6)} ns`;
}
