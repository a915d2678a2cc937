// Monaco does not publish these. They are why its version is pinned, and only diff-provider.ts uses them.
declare module 'monaco-editor/editor/standalone/browser/standaloneServices' {
  export const StandaloneServices: { initialize(overrides: Record<string, unknown>): void };
}

declare module 'monaco-editor/editor/common/core/ranges/lineRange' {
  export const LineRange: new (startLineNumber: number, endLineNumberExclusive: number) => object;
}

declare module 'monaco-editor/editor/common/diff/rangeMapping' {
  export const RangeMapping: new (original: object, modified: object) => object;
  export const DetailedLineRangeMapping: new (
    original: object,
    modified: object,
    inner: object[] | undefined,
  ) => object;
}
