/** The most that may be left to read, as a share of the changed lines or as a number of lines. */
export const FOLD_TARGETS = {
  'npm @pulumi/gcp 7.37.0 7.38.0': { percent: 22 },
  'npm @pulumi/gcp 7.29.0 7.30.2': { percent: 7 },
  'npm @pulumi/gcp 8.2.0 8.3.1': { percent: 20 },
  'npm react-dom 19.1.0 19.1.1': { lines: 20 },
  'npm @types/node 25.5.0 25.6.0': { lines: 60 },
};

export const REWRITTEN_WHEEL = 'wheel pulumi-gcp 7.29.0 7.30.2';

export const OTHER_FOLD_PAIRS = [
  'npm @pulumi/gcp 8.39.0 8.41.1',
  'npm vite 7.1.4 7.1.5',
  'npm axios 1.8.1 1.8.2',
  'npm @aws-sdk/client-s3 3.1141.0 3.1150.0',
  'npm zod 3.24.1 3.24.2',
  REWRITTEN_WHEEL,
  'wheel requests 2.32.3 2.32.4',
  'wheel flask 3.1.0 3.1.1',
  'wheel django 5.1.4 5.1.5',
  'wheel pydantic 2.10.5 2.10.6',
];

export const FOLD_PAIRS = [...Object.keys(FOLD_TARGETS), ...OTHER_FOLD_PAIRS];
