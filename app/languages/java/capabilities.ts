// For sources and class files alike. A callee is `Class.method` without its package, or `.method` for any class.
import type { Capabilities } from '../calls/table';

export const JAVA_CAPABILITIES: Capabilities = {
  calls: {
    process: { hint: /ProcessBuilder|\bexec\b/, callee: /^(?:ProcessBuilder\.<init>|Runtime\.exec)$/ },
    eval: {
      hint: /ScriptEngine|GroovyShell|define(?:Hidden)?Class|URLClassLoader/,
      callee: /^(?:(?:ScriptEngine\.eval|GroovyShell\.evaluate|URLClassLoader\.<init>)|\.define(?:Hidden)?Class)$/,
    },
    network: {
      hint: /java[./]net\b|javax[./]naming|okhttp3/,
      callee:
        /^(?:URL\.(?:open(?:Connection|Stream)|getContent)|(?:Server|Datagram)?Socket\.<init>|SocketChannel\.open|HttpClient\.send(?:Async)?|InetAddress\.get(?:All)?ByName|Initial(?:Dir)?Context\.(?:lookup|doLookup)|OkHttpClient\.newCall)$/,
    },
    files: {
      hint: /\bFile(?:s|OutputStream|Writer)\b/,
      callee:
        /^(?:Files\.(?:write\w*|copy|delete\w*|newOutputStream|newBufferedWriter)|File(?:OutputStream|Writer)\.<init>)$/,
    },
  },
  loaders: { hint: /ObjectInputStream/, callee: /^ObjectInputStream\.<init>$/ },
  decoder:
    /\bget(?:Url|Mime)?Decoder\(|\b(?:decodeBase64|decodeHex|parse(?:Base64|Hex)Binary|parseHex|doFinal)\(|\b(?:GZIP|Inflater)InputStream\b|new String\(new (?:byte|char)\[\]/,
  environment: { whole: /\bgetenv\(\)/, part: /\bgetenv\(/ },
  machine: /\bgetLocalHost\(|"user\.name"/,
};
