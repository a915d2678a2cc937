export const TARBALL_PAIRS = [
  'npm @pulumi/gcp 7.37.0 7.38.0',
  'npm @pulumi/gcp 8.39.0 8.41.1',
  'npm @pulumi/gcp 9.0.0 10.1.0',
];
export const WHEEL_PAIRS = [
  'wheel pulumi-gcp 7.17.0 7.18.0',
  'wheel botocore 1.45.7 1.45.8',
  'wheel numpy 2.4.5 2.4.6',
];
