import type { Capabilities } from '../calls/table';

export const JAVASCRIPT_CAPABILITIES: Capabilities = {
  calls: {
    process: {
      hint: /child_process|\b(?:execa|cross-spawn|shelljs)\b|\b(?:Bun\.spawn|Deno\.Command)/,
      callee:
        /^(?:child_process\.(?:exec|spawn|fork)\w*|execa(?:\.\w+)?|cross-spawn(?:\.sync)?|shelljs\.exec|Bun\.spawn\w*|Deno\.Command)$/,
    },
    eval: {
      hint: /\beval\b|\bFunction(?:\s*\(|\.constructor)|["'](?:node:)?vm["']|\._compile\(|(?:\.constructor|\}\))\.constructor\b/,
      callee: /^(?:eval|Function(?:\.constructor)?|vm\.(?:run\w+|Script|compileFunction)|module\._compile)$/,
    },
    network: {
      hint: /\bfetch["'\]]*\s*\(|XMLHttpRequest|\bWebSocket\b|sendBeacon|["'](?:node:)?(?:https?|http2|net|tls|dgram|dns(?:\/promises)?|axios|node-fetch|got|undici|request)["']\s?[);\n]/,
      callee:
        /^(?:fetch|XMLHttpRequest|WebSocket|navigator\.sendBeacon|https?\.(?:get|request|createServer)|http2\.connect|(?:net|tls)\.(?:connect|createConnection|createServer|Socket)|dgram\.createSocket|dns(?:[./]promises)?\.(?:lookup|resolve)\w*|(?:axios|got)(?:\.(?:get|post|put|request))?|node-fetch|undici\.(?:fetch|request))$/,
    },
    files: {
      hint: /\b(?:(?:write|append|copy)File|createWriteStream|rm(?:dir|Sync)|unlink)/,
      callee:
        /^(?:graceful-)?fs(?:[./]promises|-extra)?\.(?:(?:write|append|copy)File|createWriteStream|rm|rmdir|unlink)(?:Sync)?$/,
    },
  },
  // The hint also finds a module's or a member's name that is cut in two.
  loaders: {
    hint: /\brequire\((?:[\w.]{1,40}\(|["'])(?<!["'](?=[^"']{0,200}["']\)))|\[["']\w{1,12}["'] ?\+ ?["']|\bimport\((?:atob|Buffer|["'`]data:)|\beval: ?(?:true|!0)/,
    callee: /^(?:require|import|worker_threads\.Worker)$/,
  },
  decoder:
    /\batob\b|, ?"(?:base64(?:url)?|hex)"\s?[),]|\bfromCharCode\b|\b(?:inflate(?:Raw)?|gunzip|unzip|brotliDecompress)Sync\b|\bunescape ?\(|\bcreateDecipher|\bfromBase64\b/,
  environment: {
    whole: /\bprocess(?:\.env|\["env"\])(?![\w.[?(])|\b(?:stringify|entries)\(env\)/,
    part: /\bprocess\.env\b/,
  },
  machine: /\b(?:hostname|userInfo|networkInterfaces)\(/,
  starter: /^(?:set(?:Timeout|Immediate|Interval)|queueMicrotask|process\.nextTick)\(([\w$]+)[,)]/,
  featureTest:
    /^(?:new )?Function\((?:["']\w{0,20}["'], ?)?["'](?!.*(?:require|import|process|fetch|eval))(?:return |"use strict"; ?return )[^"']*["']\)$/,
  // This is how bundles find the global object, test for a feature or keep an import from being rewritten.
  idiom:
    /^(?:new )?Function\((?:["']\w{0,20}["'], ?)?["'](?:return (?:this|import\(\w+\));?)?["']\)$|^(?:require|import)\(["'][\w@./:-]*["']\)$|^eval\(["']require["']\)$/,
};
