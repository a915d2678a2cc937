// A Gemfile is a program, and is never run. This reads the `source` lines that are written out in full.
import { join } from 'node:path';
import { foldersUpFrom, readText } from '../../platform/network/config-file';

export interface GemfileSource {
  url: string;
  reason: string;
  /** The gems that are tied to it; null for a source of all gems. */
  gems: string[] | null;
}

function sourcesIn(text: string, reason: string): GemfileSource[] {
  const sources: GemfileSource[] = [];
  const blocks: (GemfileSource | undefined)[] = [];
  for (const line of text.split(/\r\n?|\n/).map((each) => each.replace(/(?:^|\s)#.*/, '').trim())) {
    const [, verb, argument = ''] = /^(source|gem)[ \t(]+["']([^"']+)/.exec(line) ?? [];
    const opens = /\bdo(?: ?\|[^|]*\|)?$|^(?:if|unless|case|begin|def|while)\b/.test(line) && !/\bend$/.test(line);
    const own = /\bsource(?::| ?=>) ?["']([^"']+)/.exec(line)?.[1];
    if (verb === 'source') sources.push({ url: argument, reason, gems: opens ? [] : null });
    if (verb === 'gem' && own) sources.push({ url: own, reason, gems: [argument] });
    else if (verb === 'gem') blocks.at(-1)?.gems?.push(argument);
    if (opens) blocks.push(verb === 'source' ? sources.at(-1) : blocks.at(-1));
    else if (/^end\b/.test(line)) blocks.pop();
  }
  return sources;
}

/** Those of the nearest Gemfile. */
export function readGemfileSources(env: NodeJS.ProcessEnv, cwd: string): GemfileSource[] {
  const usual = foldersUpFrom(cwd).flatMap((folder) => [join(folder, 'gems.rb'), join(folder, 'Gemfile')]);
  for (const path of env.BUNDLE_GEMFILE ? [env.BUNDLE_GEMFILE] : usual) {
    const text = readText(path);
    if (text !== null) return sourcesIn(text, path);
  }
  return [];
}
