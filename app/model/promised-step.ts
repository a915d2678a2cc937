/** `minor` or `patch` for a step forward within one major version. Before 1.0, a minor release may break. */
export function promisedStep(before: string | null, after: string | null): 'minor' | 'patch' | null {
  const [from, to] = [before, after].map((version) =>
    /^v?(\d+)\.(\d+)(?:\.(\d+))?(?:-jre|-android|\.Final|\.RELEASE|\+[\w.-]+)?$/
      .exec(version ?? '')
      ?.slice(1)
      .map((part) => Number(part ?? 0)),
  );
  if (!from || !to || from[0] !== to[0]) return null;
  if (from[1] === to[1]) return to[2]! > from[2]! ? 'patch' : null;
  return to[1]! > from[1]! && from[0]! > 0 ? 'minor' : null;
}
