// The high findings in the samples that are true, as `rule path`. Every other one counts as false. Model-labelled.

const BUILD_SCRIPT = ['build-script build.rs', 'spawns-process build.rs'];

export const TRUE_ALARMS = {
  // An upgrade gains or changes a hook, or its hook starts one more program.
  'npm bcrypt 5.1.1 6.0.0': ['install-script package.json'],
  'crate thiserror 1.0.69 2.0.11': ['spawns-process build.rs'],
  'crate getrandom 0.2.15 0.3.1': ['build-script build.rs'],

  // A package has a real hook.
  'npm esbuild 0.25.1': ['install-script package.json', 'spawns-process install.js', 'uses-network install.js'],
  'npm core-js 3.40.0': ['install-script package.json'],
  'npm bcrypt 6.0.0': ['install-script package.json'],
  'npm cypress 14.0.1': ['install-script package.json', 'spawns-process lib/util.js'],
  'wheel setuptools 75.8.1': ['pth-import distutils-precedence.pth'],
  'sdist psutil 6.1.1': ['spawns-process setup.py'],
  'crate serde 1.0.217': BUILD_SCRIPT,
  'crate thiserror 2.0.11': BUILD_SCRIPT,
  'crate libc 0.2.169': BUILD_SCRIPT,
  'crate bindgen 0.71.1': ['build-script build.rs'],
  'crate openssl-sys 0.9.104': ['build-script build/main.rs', 'spawns-process build/find_normal.rs'],
  'crate serde_derive 1.0.217': ['procedural-macro Cargo.toml'],
  'crate async-trait 0.1.86': ['procedural-macro Cargo.toml'],
  'jar org.apache.logging.log4j:log4j-core 2.24.3': [
    'annotation-processor META-INF/services/javax.annotation.processing.Processor',
  ],
};
