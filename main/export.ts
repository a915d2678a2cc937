import { basename } from 'node:path';
import type { ExportFormat } from '../app/model/ipc/review';
import type { Review } from '../app/model/review';
import { saveExportAs } from '../app/store/replace-file';
import { askComparison } from './open-comparison';
import { askWhereToSave } from './file-dialogs';

const FILTERS: Record<ExportFormat, Electron.FileFilter> = {
  markdown: { name: 'Markdown', extensions: ['md'] },
  html: { name: 'HTML page', extensions: ['html'] },
  patch: { name: 'Patch', extensions: ['patch'] },
  json: { name: 'JSON', extensions: ['json'] },
};

export async function* exportChunks(comparison: number, format: ExportFormat, review: Review) {
  const request = { comparison, offer: await askComparison('startExport', { comparison, format, review }) };
  for (let chunk; (chunk = await askComparison('nextChunk', request));) yield chunk;
}

/** Asks where to save. A file that is already there is replaced only by a complete export. */
export async function saveExport(
  subject: string,
  format: ExportFormat,
  chunks: AsyncIterable<Uint8Array>,
): Promise<string | null> {
  const stem =
    subject
      .replace(/[^\w.+-]+/g, '-')
      .replace(/^[-.]+/, '')
      .slice(0, 150) || 'comparison';
  const filePath = await askWhereToSave(`${stem}.${FILTERS[format].extensions[0]}`, FILTERS[format]);
  if (filePath === null) return null;
  await saveExportAs(filePath, chunks);
  return basename(filePath);
}
