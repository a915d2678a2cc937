import * as z from 'zod';
import type { Contents, Finding, Insights, Mark } from '../insights';
import type { FileRoles, SymbolChange } from '../roles';
import { takes } from './call';
import { inComparison, inFile } from './comparison';
import type { Json } from './json';

/** A file with running lines to read, and its symbols with the most of them. */
export interface RunningFile {
  file: number;
  lines: number;
  symbols: SymbolChange[];
  symbolCount: number;
}

export interface FileSymbols extends Pick<FileRoles, 'scopes'> {
  moves: SymbolChange[];
}

/** Each is answered as soon as the parts of the analysis that it needs are there. */
export const overviewQueries = {
  /** How many of the changed files have been read. */
  analysisProgress: takes(inComparison).returns<{ done: number; total: number }>(),
  /** `known` are the findings that the analysis does not have, as malware is. */
  opening: takes(inComparison.extend({ known: z.array(z.custom<Finding>()) })).returns<string[]>(),
  findings: takes(inComparison).returns<Pick<Insights, 'findings'>>(),
  contents: takes(inComparison).returns<Contents & Pick<Insights, 'manifest' | 'dependencies' | 'changelog'>>(),
  runningFiles: takes(inComparison.extend({ files: z.array(z.int()) })).returns<RunningFile[]>(),
  /** Null for an unchanged file. */
  fileSymbols: takes(inFile).returns<Json<FileSymbols | null>>(),
  /** The findings and the breaking changes. */
  marks: takes(inComparison).returns<Json<Mark[]>>(),
};
