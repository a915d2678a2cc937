import { bytesOf } from '../../../core/archive/entry';
import { ADDRESS } from '../../../languages/calls/table';
import type { Level } from '../../../model/insights';
import { groupedBy } from '../../../model/multimap';
import { listedFew } from '../../../model/wording';
import { type Code, type CodeFile, callsOf, codeIn, contextFinder, hasCalls } from '../code/code-file';
import { QUOTED_CREDENTIALS, holdsName, unknownNames } from '../code/known-names';
import type { FindingRule, Inspection } from '../rule';
import { standingOf } from '../standing';

/** An address that opens a string. One within a sentence is a link for people. */
const QUOTED_ADDRESS = new RegExp(String.raw`["'\`](${ADDRESS}[^\s"'\`]{0,200})`, 'gi');
/** Names set aside for examples, and this machine. */
const NO_REAL_HOST = /(?:^|\.)(?:example\.(?:com|org|net)|localhost)$|^(?:127|0)\.[\d.]+$|^\d+\.\d+(?:\.\d+)?$/i;
/** A namespace or a schema's identifier looks like an address, and nothing fetches it. Nor does code fetch a manual. */
const NAMES_ONLY =
  /\/\/(?:www\.)?(?:w3\.org|purl\.|json-schema\.|(?:schemas?|ns|xmlns|xml|docs?|developers?|wiki)\.)|\/(?:ns|xmlns|namespaces?|schemas?|xsd|docs?|wiki|blog|errors|issues|pull|licenses?|(?:19|20)\d\d)(?:\/|$)|\.(?:xsd|dtd|html?|md)\b|#/i;
const NAMED_AS_SUCH =
  /(?:xmlns|name_?space|schema|(?<![a-z])(?:ns|NS)(?![a-z])|[a-z]NS\b|\$id|docs?(?![a-z])|homepage|link|href)[^\n"']{0,30}["']?[^\n"']{0,6}["'`]$/i;
/** What makes a constant look as if requests go to it. */
const ENDPOINT =
  /(?:url|uri|host|endpoint|api|server|base|registry|hook|mirror|gateway)\w{0,20}["']?[^\n"']{0,20}["'`]$/i;
/** A request through a client that Tare cannot follow, or by a page's element. */
const REQUESTED = /\.(?:(?:get|post|put|request)\(|src ?= ?)["'`]$/i;
/** A field named `url` mostly links to a manual, and a base for parsing is never asked. */
const NO_ENDPOINT = /[\s{,"']url["']?: ?["'`]$|\bURL(?:\.parse)?\([^()]{1,50}, ?["'`]$/;
/** A script or a program, or a service that takes anyone's data without an account. */
const CARRIES_PAYLOAD =
  /^\w+:\/\/[^/]+\/[^?#]*\.(?:m?js|sh|ps1|py|exe|dll)(?:\?|$)|\/\/(?:[\w-]+\.){0,3}(?:discord(?:app)?\.com\/api\/webhooks|api\.telegram\.org|pastebin\.com|webhook\.site|ngrok|pipedream\.net|oast(?:ify)?\.|burpcollaborator\.net|trycloudflare\.com|transfer\.sh)/;
/** Such an address shows a file to people. */
const SOURCE_PAGE = /\/(?:blob|tree)\//;
const IP_ADDRESS = /^[\d.]+$/;
const MAX_PLACES_IN_FILE = 50;
const MAX_NAMES_IN_FILE = 100;

interface Mention {
  kind: 'host' | 'credentials';
  name: string;
  index: number;
  line: number | null;
  isEndpoint: boolean;
}

function mentionsIn(file: CodeFile): Mention[] {
  const found: Mention[] = [];
  for (const { text, index, number: line } of file.added) {
    for (const { 1: address = '', 2: name = '', index: quote } of text.includes('://')
      ? text.matchAll(QUOTED_ADDRESS)
      : []) {
      const at = quote + 1;
      const before = text.slice(Math.max(0, at - 60), at);
      const isIp = IP_ADDRESS.test(name);
      if (NO_REAL_HOST.test(name) || (!isIp && (NAMES_ONLY.test(address) || NAMED_AS_SUCH.test(before)))) continue;
      found.push({
        kind: 'host',
        name,
        index: index + at,
        line,
        isEndpoint:
          isIp ||
          (CARRIES_PAYLOAD.test(address) && !SOURCE_PAGE.test(address)) ||
          REQUESTED.test(before) ||
          (ENDPOINT.test(before) && !NO_ENDPOINT.test(before)),
      });
    }
    for (const { 1: name = '', index: at } of text.search(QUOTED_CREDENTIALS) < 0
      ? []
      : text.matchAll(QUOTED_CREDENTIALS))
      found.push({ kind: 'credentials', name, index: index + at + 1, line, isEndpoint: false });
  }
  return [...groupedBy(found, ({ name }) => name).values()].flatMap((same) => same.slice(0, MAX_PLACES_IN_FILE));
}

/** The mentions that stand in strings, without the hosts that a call is seen to take: those are judged with the call. */
async function looseMentions(inspection: Inspection, code: Code, found: Mention[]) {
  const { comparison, isFirstVersion } = inspection;
  const standing = await standingOf(comparison, code.path);
  // Tests are full of made-up addresses.
  if (standing === 'aside') return [];
  const [contextAt, calls] = [await contextFinder(inspection, code), await callsOf(inspection, code)];
  const taken = new Set(calls.flatMap(({ hosts }) => hosts));
  return found
    .filter(({ name, index }) => contextAt(index) === 'string' && !taken.has(name))
    .map(({ kind, name, line, isEndpoint }) => {
      const matters = kind === 'credentials' || isEndpoint || standing === 'install';
      const level: Level = matters && !isFirstVersion ? 'medium' : 'low';
      return { kind, name, level, path: code.path, line };
    });
}

export const mentions: FindingRule = {
  looksFor: 'hosts and paths of credentials that the old version did not name',
  reads: ({ language }) => hasCalls(language),
  start(inspection) {
    const { comparison, isFirstVersion, report } = inspection;
    const files: [Pick<Code, 'entry' | 'language'>, Mention[]][] = [];
    return {
      file(file) {
        const found = mentionsIn(file);
        const names = [...new Set(found.map(({ name }) => name))].slice(0, MAX_NAMES_IN_FILE);
        const before = names.length > 0 && file.earlier && bytesOf(file.earlier);
        // The file's old version is the likeliest to have a name, and then no other file is searched.
        const known = new Set(before ? names.filter((name) => holdsName(before, name)) : []);
        const fresh = found.filter(({ name }) => !known.has(name));
        if (fresh.length > 0) files.push([{ entry: file.entry, language: file.language }, fresh]);
      },
      async finish() {
        const names = await unknownNames(
          comparison,
          new Set(files.flatMap(([, found]) => found.map(({ name }) => name))),
        );
        const loose: Awaited<ReturnType<typeof looseMentions>> = [];
        for (const [{ entry, language }, all] of files) {
          const found = all.filter(({ name }) => names.has(name));
          if (found.length === 0) continue;
          for (const each of await looseMentions(inspection, codeIn(entry, language), found)) loose.push(each);
        }
        const [now, before] = isFirstVersion ? ['', ''] : [' now', ', which the old version did not'];
        const weighty = new Set(loose.flatMap(({ name, level }) => (level === 'medium' ? name : [])));
        for (const group of groupedBy(loose, ({ kind, name }) => kind + weighty.has(name)).values()) {
          const level = weighty.has(group[0]!.name) ? 'medium' : 'low';
          const [{ kind }, all] = [group[0]!, [...new Set(group.map(({ name }) => name))]];
          const named = `The code${now} names ${kind === 'host' ? `the host${all.length > 1 ? 's' : ''} ` : ''}${listedFew(all)}`;
          if (kind === 'host') report('new-host', level, group, `${named}${before}.`);
          else report('credential-path', level, group, `${named}, where credentials are kept.`);
        }
      },
    };
  },
};
