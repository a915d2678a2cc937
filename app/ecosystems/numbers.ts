/** `1` for `1.0.0`, which Python and Ruby take for the same version. */
export function withoutFinalZeros(numbers: string): string {
  const parts = numbers.split('.');
  return parts.slice(0, Math.max(1, parts.findLastIndex((part) => !/^0+$/.test(part)) + 1)).join('.');
}
