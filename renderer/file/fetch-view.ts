import { type FileView, type TextOrOffer, type ViewOptions, unpackView } from '../../app/model/file-view';
import { call } from '../bridge';
import { keepReformattedCount } from '../comparison/contents';

async function wholeText(comparison: number, file: number, text: TextOrOffer): Promise<string> {
  if (typeof text === 'string') return text;
  // All are asked for at once, since a round trip can wait for a frame. The extra one ends the offer.
  const next = () => call('nextChunk', { comparison, file, offer: text.offer });
  const chunks = Array.from({ length: text.chunks + 1 }, next);
  for (const chunk of chunks) chunk.catch(() => {});
  // Each is decoded while the next is on its way.
  const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
  const pieces: string[] = [];
  for (const chunk of chunks) pieces.push(decoder.decode((await chunk) ?? undefined, { stream: true }));
  return pieces.join('');
}

/** A long text arrives a piece at a time, so that the window keeps drawing. */
export async function fetchView(comparison: number, file: number, options: ViewOptions): Promise<FileView> {
  const { json, text } = await call('shownFile', { comparison, file, ...options });
  if (!text) return unpackView({ json, text });
  const [before, after] = await Promise.all([text.old, text.new].map((side) => wholeText(comparison, file, side)));
  const view = unpackView({ json, text: { old: before!, new: after! } });
  keepReformattedCount(comparison, file, view);
  return view;
}
