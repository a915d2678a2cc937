import type { Sides } from '../../model/report';
import type { Grammar } from '../../syntax/grammars';
import type { Scope, Sources } from './surface';

export interface Surfaces {
  /** The names in a root are whole symbols, such as `demo/client` or `demo`. */
  roots: Sides<Scope>;
  /** What was compared, in sentences. */
  notes: string[];
}

/** Reads the public API of packages in one language. */
export interface Language {
  ecosystem: string;
  /** The files that can bear on the API. */
  files: RegExp;
  grammars: Grammar[];
  surfaces(sources: Sides<Sources>, packageName: string): Surfaces;
}
