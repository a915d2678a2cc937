import type { Capabilities } from '../calls/table';

export const RUST_CAPABILITIES: Capabilities = {
  calls: {
    process: {
      hint: /\bCommand\b|\blibc::(?:system|popen|exec)|\bduct\b/,
      callee:
        /^(?:(?:std|tokio|async_std)::process::Command::new|async_process::Command::new|libc::(?:system|popen|exec[lv]\w*)|duct::cmd)$/,
    },
    eval: { hint: /\b(?:libloading|dlopen)\b/, callee: /^(?:libloading::(?:\w+::)*Library::new|libc::dlopen)$/ },
    network: {
      hint: /\b(?:TcpStream|TcpListener|UdpSocket|reqwest|ureq|minreq|attohttpc|isahc|curl::)/,
      callee:
        /^(?:(?:std|tokio|async_std)::net::(?:TcpStream::connect\w*|(?:TcpListener|UdpSocket)::bind)|(?:reqwest(?:::blocking)?|ureq|minreq|attohttpc|isahc)::(?:get|post|put|request|Client::(?:new|builder))|curl::easy::Easy::new)$/,
    },
    files: {
      hint: /\bfs::(?:write|copy)|\b(?:remove_(?:file|dir_all)|File::create|OpenOptions)\b/,
      callee: /^(?:std|tokio)::fs::(?:write|copy|remove_file|remove_dir_all|File::create|OpenOptions::open)$/,
    },
  },
  decoder:
    /\b(?:base64|hex)::decode\b|\b(?:STANDARD|URL_SAFE)\w{0,12}\.decode\(|\b(?:Gz|Zlib)Decoder\b|\bfrom_hex\(|\bfrom_utf8\w{0,10}\((?:vec!|&)\[\d|\.decrypt\(|\|[ &]?\w{1,20}\| ?\*?\w{1,20} \^/,
  environment: { whole: /\benv::vars(?:_os)?\(/, part: /\benv::var|\benv!/ },
  machine: /\bwhoami::|\b(?:get)?hostname(?:::get)?\(/,
  starter: /^(?:std::)?thread::spawn\((\w+)\)/,
};
