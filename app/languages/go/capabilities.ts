import type { Capabilities } from '../calls/table';

export const GO_CAPABILITIES: Capabilities = {
  calls: {
    process: {
      hint: /os\/exec|execabs|\b(?:StartProcess|ForkExec)\(|syscall\.Exec\(/,
      callee:
        /^(?:(?:os\/exec|golang\.org\/x\/sys\/execabs)\.(?:Command(?:Context)?|Cmd)|(?:os|syscall)\.(?:StartProcess|(?:Fork)?Exec))$/,
    },
    eval: { hint: /"plugin"|\bLoad(?:DLL|Library)\(/, callee: /^(?:plugin\.Open|syscall\.Load(?:DLL|Library))$/ },
    network: {
      hint: /"(?:net(?:\/http|\/smtp)?|crypto\/tls)"/,
      callee:
        /^(?:net\/http\.(?:Get|Head|Post(?:Form)?|NewRequest(?:WithContext)?|ListenAndServe\w*|DefaultClient\.\w+|Client\.(?:Get|Head|Post\w*))|net\.(?:(?:Dialer\.)?Dial|Listen|Lookup)\w*|crypto\/tls\.Dial\w*|net\/smtp\.(?:Dial|SendMail))$/,
    },
    files: {
      hint: /\b(?:WriteFile|OpenFile|RemoveAll|os\.(?:Create|Remove))\(/,
      callee: /^(?:os|io\/ioutil)\.(?:WriteFile|OpenFile|Create|Remove(?:All)?)$/,
    },
  },
  decoder: /\bDecodeString\(|\b(?:gzip|zlib|flate)\.NewReader\(|\bcipher\.New|\bstring\(\[\](?:byte|rune)\{/,
  environment: { whole: /\bEnviron\(/, part: /\b(?:Getenv|LookupEnv)\(/ },
  machine: /\bos\.Hostname\(|\buser\.Current\(/,
  starter: /^(?:\w+\.Do\(|time\.AfterFunc\([^,]{1,60}, )(\w+)\)/,
};
