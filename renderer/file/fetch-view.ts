import { type FileView, type ViewOptions, unpackView } from '../../app/model/file-view';
import { call } from '../bridge';

async function wholeText(comparison: number, file: number, text: string | number): Promise<string> {
  if (typeof text === 'string') return text;
  const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
  let whole = '';
  for (let chunk; (chunk = await call('nextChunk', { comparison, file, offer: text }));)
    whole += decoder.decode(chunk, { stream: true });
  return whole;
}

/** A long text arrives a piece at a time, so that the window keeps drawing. */
export async function fetchView(comparison: number, file: number, options: ViewOptions): Promise<FileView> {
  const { json, text } = await call('shownFile', { comparison, file, ...options });
  return unpackView({
    json,
    text: text && {
      old: await wholeText(comparison, file, text.old),
      new: await wholeText(comparison, file, text.new),
    },
  });
}
