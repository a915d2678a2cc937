/** The faintest difference is drawn this bright, or it would pass for none. */
const LEAST_BRIGHTNESS = 128;

/** Opaque RGBA pixels that are black where two images agree. Transparency counts as much as colour does. */
export function pixelDifference(before: Uint8ClampedArray, after: Uint8ClampedArray): Uint8ClampedArray<ArrayBuffer> {
  const difference = new Uint8ClampedArray(before.length).fill(255);
  for (let at = 0; at < before.length; at += 4) {
    const [oldAlpha, newAlpha] = [before[at + 3]!, after[at + 3]!];
    let most = Math.abs(oldAlpha - newAlpha);
    for (let channel = at; channel < at + 3; channel++)
      most = Math.max(most, Math.abs(before[channel]! * oldAlpha - after[channel]! * newAlpha) / 255);
    difference.fill(most === 0 ? 0 : LEAST_BRIGHTNESS + (most * (255 - LEAST_BRIGHTNESS)) / 255, at, at + 3);
  }
  return difference;
}
