// A package can have another API on each platform. Tare compares that of Linux on amd64.
const OTHER_PLATFORM =
  /_(?:aix|android|darwin|dragonfly|freebsd|hurd|illumos|ios|js|nacl|netbsd|openbsd|plan9|solaris|wasip1|windows|zos)(?:_amd64)?\.go$|_(?:386|arm|arm64|loong64|mips(?:64)?(?:le)?|ppc64(?:le)?|riscv64|s390x|sparc64|wasm)\.go$/;
const SET_TAG = /^(?:linux|unix|amd64|gc|cgo|go1\.\d+)$/;
const MAX_CONSTRAINT = 1000;

export const isForOtherPlatform = (path: string): boolean => OTHER_PLATFORM.test(path);

export function meetsConstraint(constraint: string | null): boolean {
  const tokens = constraint?.slice(0, MAX_CONSTRAINT).match(/[\w.]+|&&|\|\||[!()]/g);
  if (!tokens) return true;
  let at = 0;
  const takes = (sign: string) => tokens[at] === sign && ++at > 0;
  function one(): boolean {
    if (takes('!')) return !one();
    if (!takes('(')) return SET_TAG.test(tokens![at++] ?? '');
    const value = any();
    takes(')');
    return value;
  }
  function all(): boolean {
    let value = one();
    while (takes('&&')) value = one() && value;
    return value;
  }
  function any(): boolean {
    let value = all();
    while (takes('||')) value = all() || value;
    return value;
  }
  return any();
}
