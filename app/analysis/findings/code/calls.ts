import { childrenOf, field } from '../../api/read-source';
import { oncePer } from '../../../model/once';
import type { SyntaxNode } from '../../../syntax/parser';
import type { Code } from './code-file';
import { Names } from './names';
import { readCode } from './syntax';

export type Capability = 'process' | 'eval' | 'network';

export interface Call {
  capability: Capability;
  /** Its full name, such as `child_process.exec`. */
  name: string;
  start: number;
  end: number;
  /** Loading the file is enough to reach it. */
  onLoad: boolean;
  /** What it is given has been decoded or decompressed. */
  takesDecoded: boolean;
}

interface Vocabulary {
  /** `hint` is a quick test of a file's text; `callee` tests a call's full name. */
  capabilities: Record<Capability, { hint: RegExp; callee: RegExp }>;
  decoder: RegExp;
}

const JAVASCRIPT: Vocabulary = {
  capabilities: {
    process: {
      hint: /child_process|\b(?:execa|cross-spawn|shelljs)\b|\b(?:Bun\.spawn|Deno\.Command)/,
      callee:
        /^(?:child_process\.(?:exec|spawn|fork)\w*|execa(?:\.\w+)?|cross-spawn(?:\.sync)?|shelljs\.exec|Bun\.spawn\w*|Deno\.Command)$/,
    },
    eval: {
      hint: /\beval\b|\bFunction\s*\(|["'](?:node:)?vm["']|\._compile\(/,
      callee: /^(?:eval|Function|vm\.(?:run\w+|Script|compileFunction)|module\._compile)$/,
    },
    network: {
      hint: /\bfetch["'\]]*\s*\(|XMLHttpRequest|\bWebSocket\b|sendBeacon|["'](?:node:)?(?:https?|http2|net|tls|dgram|dns(?:\/promises)?|axios|node-fetch|got|undici)["']/,
      callee:
        /^(?:fetch|XMLHttpRequest|WebSocket|navigator\.sendBeacon|https?\.(?:get|request|createServer)|http2\.connect|(?:net|tls)\.(?:connect|createConnection|createServer|Socket)|dgram\.createSocket|dns[./\w]*\.(?:lookup|resolve)\w*|(?:axios|got)(?:\.(?:get|post|put|request))?|node-fetch|undici\.(?:fetch|request))$/,
    },
  },
  decoder:
    /\batob\b|["'`](?:base64(?:url)?|hex)["'`]\s*\)|\bfromCharCode\b|\b(?:inflate(?:Raw)?|gunzip|unzip|brotliDecompress)Sync\b|\bunescape\s*\(|\bcreateDecipher|\bfromBase64\b/,
};

const PYTHON: Vocabulary = {
  capabilities: {
    process: {
      hint: /subprocess|\b(?:system|popen|startfile|posix_spawnp?|exec[lv]p?e?|spawn(?:[lv]p?e?)?)["']?\)?\s*\(/,
      callee:
        /^(?:subprocess\.(?:run|call|check_\w+|Popen|get\w*output)|os\.(?:system|popen|startfile|exec[lv]\w*|spawn\w+|posix_spawnp?)|pty\.spawn|asyncio\.create_subprocess_\w+)$/,
    },
    eval: { hint: /\b(?:eval|exec)\b(?:["']?\)?\s*\(|$)/m, callee: /^(?:eval|exec)$/ },
    network: {
      hint: /(?:import|from|__import__\(["']|import_module\(["'])[\w ,.]{0,200}?\b(?:socket|urllib[23]?|http|requests|httpx|aiohttp|ftplib|smtplib)\b/,
      callee:
        /^(?:socket\.(?:socket|create_connection|gethostbyname|getaddrinfo)|urllib2?(?:\.request)?\.(?:urlopen|urlretrieve|build_opener)|urllib3\.(?:PoolManager|request)|http\.client\.HTTPS?Connection|(?:requests|httpx)\.(?:get|post|put|patch|delete|head|request|Session|(?:Async)?Client)|aiohttp\.(?:ClientSession|request)|ftplib\.FTP\w*|smtplib\.SMTP\w*)$/,
    },
  },
  decoder:
    /\b(?:\w*[ab](?:16|32|64|85)decode|decodebytes|unhexlify|a2b_\w+|fromhex|decompress|decrypt)\b|\bmarshal\b|\bcodecs\.decode\b|\bmap\(chr\b|\bchr\([^()]*\)\s+for\b/,
};

export const CAPABILITIES = ['process', 'eval', 'network'] as const;
const FUNCTION =
  /^(?:function_(?:declaration|expression|definition)|generator_function\w*|arrow_function|method_definition|lambda|field_definition)$/;
const MAX_HOPS = 4;

const vocabularyOf = ({ dialect }: Code) => (dialect === 'python' ? PYTHON : JAVASCRIPT);
const calleeOf = (call: SyntaxNode) => field(call, 'function') ?? field(call, 'constructor');

/** False when the text cannot hold such a call, which spares parsing it. */
export function mayUse(code: Code, capability: Capability): boolean {
  return code.dialect !== null && vocabularyOf(code).capabilities[capability].hint.test(code.text);
}

export function mayDecode(code: Code): boolean {
  return vocabularyOf(code).decoder.test(code.text);
}

/** Whether a node runs when its file is loaded: at the top level, or in a function that is called from there. */
function runsOnLoad(node: SyntaxNode, calls: SyntaxNode[], hops = 0): boolean {
  for (let outer = node.parent; outer; outer = outer.parent) {
    const condition = outer.type === 'if_statement' ? field(outer, 'condition')!.text : '';
    if (/__name__\s*==|require\.main\s*==|import\.meta\.main/.test(condition)) return false;
    if (!FUNCTION.test(outer.type)) continue;
    let user = outer.parent;
    while (user?.type === 'parenthesized_expression') user = user.parent;
    const isCalledAtOnce =
      user?.type === 'call_expression' ||
      (user?.type === 'member_expression' && /^(?:call|apply)$/.test(field(user, 'property')!.text));
    const isScheduled =
      user?.type === 'arguments' &&
      /^(?:set(?:Timeout|Immediate|Interval)|queueMicrotask|process\.nextTick)$/.test(
        calleeOf(user.parent!)?.text ?? '',
      );
    if (isCalledAtOnce || isScheduled) continue;
    const name = (field(outer, 'name') ?? field(user, 'name'))?.text;
    // A minifier reuses its short names, so they do not tell which function is called.
    if (!name || name.length < 3 || hops >= MAX_HOPS || outer.type === 'method_definition') return false;
    return calls
      .filter((call) => calleeOf(call)?.text === name)
      .slice(0, 8)
      .some((call) => runsOnLoad(call, calls, hops + 1));
  }
  return true;
}

function isDecoded(value: SyntaxNode, names: Names, decoder: RegExp, seen = new Set<string>()): boolean {
  if (FUNCTION.test(value.type) || value.type === 'string') return false;
  const isDecoding = (call: SyntaxNode | null) =>
    decoder.test(`${names.candidates(calleeOf(call!))[0] ?? ''}(`) ||
    decoder.test(call!.text.replace(/(["'`])(?:(?!\1).){12,}\1/g, ''));
  if (value.descendantsOfType(['call', 'call_expression']).slice(0, 20).some(isDecoding)) return true;
  return value
    .descendantsOfType('identifier')
    .slice(0, 20)
    .some((identifier) => {
      const assigned = names.valueOf(identifier!.text);
      if (!assigned || seen.size > 20 || seen.has(identifier!.text)) return false;
      const isNear = identifier!.text.length > 2 || Math.abs(assigned.endIndex - identifier!.startIndex) < 500;
      return isNear && isDecoded(assigned, names, decoder, seen.add(identifier!.text));
    });
}

/** The calls that start a process, evaluate text or use the network. */
export const callsOf = oncePer((code: Code): Promise<Call[]> => {
  const { capabilities, decoder } = vocabularyOf(code);
  const decodes = mayDecode(code);
  return readCode(code, (root) => {
    const names = new Names(root);
    const calls = root.descendantsOfType(['call', 'call_expression', 'new_expression']) as SyntaxNode[];
    let followed = 0;
    return calls.flatMap((call) => {
      for (const name of names.candidates(calleeOf(call))) {
        const capability = CAPABILITIES.find((each) => capabilities[each].callee.test(name));
        if (!capability) continue;
        const given = childrenOf(field(call, 'arguments'));
        // `Function('return this')` is how bundles find the global object.
        if (name === 'Function' && /^["']return this;?["']$/.test(given[0]?.text ?? '')) break;
        const takesDecoded =
          decodes &&
          capability !== 'network' &&
          given.slice(0, name === 'Function' ? undefined : 2).some((each) => isDecoded(each, names, decoder));
        const onLoad = runsOnLoad(call, followed++ < 50 ? calls : []);
        return [{ capability, name, start: call.startIndex, end: call.endIndex, onLoad, takesDecoded }];
      }
      return [];
    });
  });
});
