import type { Events } from '../../model/ipc/contract';
import type { ExportFormat } from '../../model/ipc/review';

/** What the window's jobs need of the desktop. */
export interface Host {
  send<Name extends keyof Events>(name: Name, payload: Events[Name]): void;
  /** Undefined if the user chose none. */
  askForFolder(title: string): Promise<string | undefined>;
  /** Asks where to save. Answers with the file's name, or null if the user chose none. */
  saveExport(subject: string, format: ExportFormat, chunks: AsyncIterable<Uint8Array>): Promise<string | null>;
  copyText(text: string): Promise<void> | void;
  systemProxy(url: string): Promise<string | undefined>;
}
