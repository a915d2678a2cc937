/** Opaque RGBA pixels that are black where two images agree. Transparency counts as much as colour does. */
export function pixelDifference(before: Uint8ClampedArray, after: Uint8ClampedArray): Uint8ClampedArray<ArrayBuffer> {
  const difference = new Uint8ClampedArray(before.length).fill(255);
  for (let at = 0; at < before.length; at += 4) {
    const [oldAlpha, newAlpha] = [before[at + 3]!, after[at + 3]!];
    for (let channel = at; channel < at + 3; channel++) {
      const colour = Math.abs(before[channel]! * oldAlpha - after[channel]! * newAlpha) / 255;
      difference[channel] = Math.max(colour, Math.abs(oldAlpha - newAlpha));
    }
  }
  return difference;
}
