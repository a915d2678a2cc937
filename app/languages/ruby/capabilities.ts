import type { Capabilities } from '../calls/table';

export const RUBY_CAPABILITIES: Capabilities = {
  calls: {
    process: {
      hint: /\b(?:system|exec|spawn|popen|Open3)\b|`|%x|\bopen[ (]["']\|/,
      callee: /^(?:system|exec|spawn|backticks|(?:Process|PTY)\.(?:spawn|exec)|IO\.popen|Open3\.\w+)$/,
    },
    eval: { hint: /\beval\b|InstructionSequence/, callee: /^(?:(?:binding\.)?eval|RubyVM::InstructionSequence\.\w+)$/ },
    network: {
      hint: /Net::|Socket\b|open-uri|\bopen[ (]["']http|\bURI\b|\b(?:Resolv|Faraday|HTTParty|RestClient|Excon)\b/,
      callee:
        /^(?:Net::(?:HTTP|FTP|SMTP)\.(?:get\w*|post\w*|start|new|open)|(?:TCP|UDP)(?:Socket|Server)\.(?:new|open)|Socket\.(?:tcp|gethostbyname|getaddrinfo)|URI\.open|Resolv(?:::DNS)?\.(?:get\w+|new|open)|(?:Faraday|HTTParty|RestClient|Excon)\.(?:get|post|put|new))$/,
    },
    files: {
      hint: /\b(?:File|IO)\.(?:write|binwrite|open|delete|unlink)|FileUtils/,
      callee: /^(?:(?:File|IO)\.(?:write|binwrite|open|delete|unlink)|FileUtils\.(?:rm\w*|cp\w*|mv))$/,
    },
  },
  loaders: {
    hint: /_eval\b|Marshal|unsafe_load/,
    callee: /^(?:\.(?:class|module|instance)_eval|Marshal\.load|YAML\.unsafe_load)$/,
  },
  decoder: /decode64\b|\.unpack1?\("m|\.pack\("[HCcU]|\bInflate\b|\.inflate\b|\bgunzip\b|\.decrypt\b|map\(&:chr\)/,
  environment: { whole: /\bENV\b(?!\[|\.(?:fetch|key\?|delete))/, part: /\bENV\b/ },
  machine: /\bgethostname\b|\bEtc\.(?:getlogin|uname)/,
  // Opening a file to read it.
  idiom: /^File\.open\b(?![^\n]{0,200}["'][wa]b?\+?["'])/,
};
