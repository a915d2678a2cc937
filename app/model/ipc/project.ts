import * as z from 'zod';
import type { ProjectImpact } from '../project';
import { takes } from './call';
import { inComparison } from './comparison';
import type { Json } from './json';

/** What only the window shows: the text of the lines. An export never has it. */
export interface YourCode {
  impact: ProjectImpact;
  /** For the first uses, in their order: the project's line, and the package's on the side that declares it. */
  lines: { own: string; declared: string }[];
}

/** The page never names a folder or a program itself: the user gives both to the main process. */
export const projectCalls = {
  /** Answers with the folder that the comparison now has. `queue` takes the open queue's before a remembered one. */
  setProject: takes(inComparison.extend({ from: z.enum(['queue', 'memory', 'dialog', 'nowhere']) })).returns<
    string | null
  >(),
};

export const editorCalls = {
  openInEditor: takes(inComparison.extend({ path: z.string(), line: z.int().positive() })).returns(),
  /** The same for the project whose screen is open. */
  openProjectPlace: takes(z.object({ path: z.string(), line: z.int().positive() })).returns(),
  /** Asks the user to confirm. Answers with the command that is now kept. */
  saveEditor: takes(z.array(z.string().max(1000)).max(20)).returns<string[]>(),
};

export const projectQueries = {
  /** What a project is remembered under. */
  packageKey: takes(inComparison).returns<string>(),
  yourCode: takes(inComparison).returns<Json<YourCode | null>>(),
};
