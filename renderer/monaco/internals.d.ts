// Monaco does not publish these. They are why its version is pinned; diff-provider.ts and tokenizer.ts use them.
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

declare module 'monaco-editor/editor/common/languages' {
  export interface Tokenizer {
    getInitialState(): object;
    tokenize(
      line: string,
      hasEol: boolean,
      state: object,
    ): { tokens: { offset: number; type: string }[]; endState: object };
  }
  export const TokenizationRegistry: { getOrCreate(language: string): Promise<Tokenizer | null> };
}
