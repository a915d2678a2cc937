import * as z from 'zod';

const bounds = z.object({ x: z.int(), y: z.int(), width: z.int(), height: z.int(), maximized: z.boolean() });

/** Each setting falls back to its own default, so one bad value costs no other. */
export const settingsSchema = z.object({
  theme: z.enum(['system', 'light', 'dark']).catch('system'),
  layout: z.enum(['split', 'unified']).catch('split'),
  wrap: z.boolean().catch(false),
  showUnchanged: z.boolean().catch(false),
  ignoreWhitespace: z.boolean().catch(false),
  showFileList: z.boolean().catch(false),
  groupByRole: z.boolean().catch(true),
  folding: z.boolean().catch(true),
  hideFolded: z.boolean().catch(false),
  view: z.enum(['overview', 'changes', 'file']).catch('overview'),
  treeWidth: z.number().positive().catch(320),
  /** By ecosystem: an address to use in place of the one that the user's own tools name. */
  registries: z.record(z.string(), z.string()).catch({}),
  /** By ecosystem: the addresses that a lockfile or a project named, and that the user agreed to ask. */
  allowedSources: z.record(z.string(), z.array(z.string())).catch({}),
  /** The folders of the projects whose review file the window may write. */
  sharedReviews: z.array(z.string()).catch([]),
  /** The folders of the projects that the window has opened, the latest first. */
  recentProjects: z.array(z.string()).catch([]),
  offline: z.boolean().catch(false),
  /** The user has agreed that advisories are looked up. */
  advisories: z.boolean().catch(false),
  /** A folder or a mirror's address, to use in place of OSV itself. */
  advisoriesFrom: z.string().catch(''),
  /** In place of the addresses of OSV's API and of its database. */
  advisoryApi: z.string().catch(''),
  advisoryDatabase: z.string().catch(''),
  /** The user has agreed that release notes are read from repositories: for all packages, or for these, by `ecosystem:name`. */
  repositoryNotes: z.boolean().catch(false),
  repositoryNotesFor: z.array(z.string()).catch([]),
  cacheLimitMegabytes: z.number().nonnegative().catch(2048),
  /** The program and the arguments that open a line of a project. */
  editor: z.array(z.string()).catch([]),
  /** By `ecosystem:name`: the folder of the project that the package's comparisons are given. */
  projects: z.record(z.string(), z.string()).catch({}),
  /** Where the dialogs that open and save files were last. */
  openFolder: z.string().catch(''),
  saveFolder: z.string().catch(''),
  window: bounds.nullable().catch(null),
});

export type Settings = z.infer<typeof settingsSchema>;
