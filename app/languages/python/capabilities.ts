import type { Capabilities } from '../calls/table';

export const PYTHON_CAPABILITIES: Capabilities = {
  calls: {
    process: {
      hint: /subprocess|\b(?:system|popen|startfile|posix_spawnp?|exec[lv]p?e?|spawn(?:[lv]p?e?)?)["']?\)?\s*\(/,
      callee:
        /^(?:subprocess\.(?:run|call|check_\w+|Popen|get\w*output)|os\.(?:system|popen|startfile|exec[lv]\w*|spawn\w+|posix_spawnp?)|pty\.spawn|ctypes\.(?:system|popen|execv\w*)|asyncio\.create_subprocess_\w+)$/,
    },
    eval: { hint: /\b(?:eval|exec)\b(?:["']?[)\]]?\s*\(|$)|\brun_path\b/m, callee: /^(?:eval|exec|runpy\.run_path)$/ },
    network: {
      hint: /(?:import|from|__import__\(["']|import_module\(["'])[\w ,.]{0,200}?\b(?:socket|urllib[23]?|http|requests|httpx|aiohttp|ftplib|smtplib)\b/,
      callee:
        /^(?:socket\.(?:socket|create_connection|gethostbyname|getaddrinfo)|urllib2?(?:\.request)?\.(?:urlopen|urlretrieve|build_opener)|urllib3\.(?:PoolManager|request)|http\.client\.HTTPS?Connection|(?:requests|httpx)\.(?:get|post|put|patch|delete|head|request|Session|(?:Async)?Client)|aiohttp\.(?:ClientSession|request)|ftplib\.FTP\w*|smtplib\.SMTP\w*)$/,
    },
    files: {
      hint: /\bopen\([^\n]{0,200}["'][wa]b?\+?["']|\b(?:rmtree|unlink|os\.remove|shutil\.(?:copy|move)|write_(?:text|bytes))/,
      callee: /^(?:open|os\.(?:remove|unlink)|shutil\.(?:rmtree|copy\w*|move)|Path\.write_\w+)$/,
    },
  },
  loaders: {
    hint: /\b(?:c?[pP]ickle|marshal|dill|unsafe_load)\b|__import__\(\w|\b(?:getattr\([\w.]{1,40}, ?|__import__\(|import_module\()["']\w{1,12}["'] ?\+/,
    callee: /^(?:(?:_?pickle|cPickle|marshal|dill)\.loads?|yaml\.unsafe_load|__import__)$/,
  },
  decoder:
    /(?:[ab](?:16|32|64|85)decode|\b(?:decodebytes|unhexlify|a2b_\w+|fromhex|decompress|decrypt|codecs\.decode))\b|\bmap\(chr\b|\bchr\([^()]{0,80}\) for\b|\[::-1\]/,
  environment: {
    whole:
      /(?:\bos\.|\b(?:dict|str|dumps|urlencode)\()environb?\b(?!\[|\.(?:get|setdefault|pop)\()(?<! in os\.environ)/,
    part: /\b(?:environ|getenv)\b/,
  },
  machine: /\b(?:gethostname|getuser|getlogin|platform\.(?:node|uname))\(/,
  starter: /^(?:(?:\w+\.)?(?:Thread|Process)\(target ?= ?|atexit\.register\()(\w+)/,
  // Opening a file to read it.
  idiom: /^open\((?![^\n]{0,200}["'][wa]b?\+?["'])/,
};
