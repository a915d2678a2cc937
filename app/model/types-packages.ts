// The declarations of `@scope/name` are published as `@types/scope__name`.

export const typesPackageOf = (name: string) => `@types/${name.replace(/^@(.+)\//, '$1__')}`;

/** Any other name stays as it is. */
export const packageOfTypes = (name: string) =>
  name.replace(/^@types\/(?:(.+)__)?/, (_, scope?: string) => (scope ? `@${scope}/` : ''));
