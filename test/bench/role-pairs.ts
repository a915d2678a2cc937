/** Ordinary upgrades, as `tare diff` takes them. Some have a limit on the lines that run or are vendored. */
export const ORDINARY_UPGRADES = {
  'npm:express@4.21.2 @5.1.0': null,
  'npm:zod@4.1.5 @4.1.12': null,
  'npm:vite@7.1.5 @7.1.11': null,
  'npm:eslint@9.30.0 @9.31.0': null,
  'npm:axios@1.11.0 @1.12.0': null,
  'npm:prettier@3.6.0 @3.6.2': null,
  'pypi:django@5.2.6 @5.2.7': 20,
  'pypi:pydantic@2.10.6 @2.11.0': null,
  'pypi:urllib3@1.26.20 @2.0.7': null,
  'pypi:cryptography@44.0.0 @44.0.1': null,
  'crate:serde@1.0.219 @1.0.228': null,
  'crate:tokio@1.44.2 @1.45.0': null,
  'go:github.com/gin-gonic/gin@v1.10.0 @v1.11.0': null,
  'maven:com.google.guava:guava@33.4.0-jre @33.4.8-jre': null,
  'maven:com.fasterxml.jackson.core:jackson-core@2.14.3 @2.15.0': null,
};

export const NOISY_UPGRADES = {
  'npm:redis@2.8.0 @3.1.1': 250,
  'pypi:pulumi-gcp@7.29.0 @7.30.2': 2500,
};
