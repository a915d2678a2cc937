import * as z from 'zod';
import { COMMAND_IDS } from '../commands';
import { type Settings, settingsSchema } from '../settings';
import type { Source } from '../source';
import { takes } from './call';

/** Sides that arrive from outside the page. `ordered` is false where the user has not said which is the old one. */
export interface Offer {
  sources: Source[];
  ordered: boolean;
  /** They come from a link, which anyone can write: ask before downloading. */
  fromLink?: boolean;
  /** Why they could not be read. */
  problem?: string;
}

export const windowCalls = {
  /** The page is listening. Answers with the settings, and with the sides named on the command line. */
  ready: takes(z.void()).returns<{ settings: Settings; offer: Offer }>(),
  saveSettings: takes(
    z.partialRecord(
      settingsSchema
        .keyof()
        .exclude(['editor', 'projects', 'recentProjects', 'advisoriesFrom', 'advisoryApi', 'advisoryDatabase']),
      z.json(),
    ),
  ).returns(),
  enableCommands: takes(z.array(z.enum(COMMAND_IDS))).returns(),
  choose: takes(z.object({ kind: z.enum(['archives', 'folder']) })).returns<Source[]>(),
};
