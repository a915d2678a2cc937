import type { FileView, Rendition } from '../../app/model/file-view';

export type Presentation = 'best' | 'raw' | 'strings' | 'hex' | 'image' | 'archive';

export const RENDITION_NAMES: Record<Rendition, string> = {
  reformatted: 'Reformatted',
  sources: 'Sources',
  decoded: 'Text',
  strings: 'Strings',
  'string set': 'Strings',
  outline: 'Outline',
};

type Choice = [Presentation, string];

/** The ways in which a file can be shown, the first being the one that it opens in. */
export function presentationsOf(view: FileView): Choice[] {
  const image: Choice[] = view.opensAs === 'image' ? [['image', 'Image']] : [];
  if (view.kind === 'binary') {
    const archive: Choice[] = view.opensAs === 'archive' ? [['archive', 'Archive']] : [];
    return [...image, ...archive, ['strings', 'Strings'], ['hex', 'Hex']];
  }
  if (view.rendition === null) return [['best', 'Text'], ...image];
  if (view.rendition === 'outline')
    return [
      ['best', 'Outline'],
      ['strings', 'Strings'],
      ['hex', 'Hex'],
    ];
  return [['best', RENDITION_NAMES[view.rendition]], view.rendition === 'decoded' ? ['hex', 'Raw'] : ['raw', 'Raw']];
}
