import type { Capabilities } from '../calls';

export const JAVASCRIPT_CAPABILITIES: Capabilities = {
  calls: {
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
    /\batob\b|["'`](?:base64(?:url)?|hex)["'`]\s*\)|\bfromCharCode\b|\b(?:inflate(?:Raw)?|gunzip|unzip|brotliDecompress)Sync\b|\bunescape\s*\(|\bcreateDecipher|\bfromBase64\b/g,
  // This is how bundles find the global object.
  idiom: /^(?:new )?Function\(\s*["']return this;?["']\s*\)$/,
};
