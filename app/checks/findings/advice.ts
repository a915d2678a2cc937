// Every kind of finding, with why it matters and what to look at.

export const ADVICE = {
  'install-script':
    'It runs with your rights before you import anything: read the command and the files that it names.',
  'binding-gyp': 'A build file can run any command during the install: read its actions and its <!(…) expansions.',
  'pth-import': 'It runs in every Python program of the environment: read what it imports.',
  sitecustomize: 'It runs in every Python program of the environment: read all of it.',
  'build-script': 'It runs with your rights during every build: read it and its modules.',
  'procedural-macro': 'It runs with your rights during every build, and in your editor: read what it calls.',
  'gem-extension': 'It runs with your rights before you require anything: read all of it.',
  'gem-plugin': 'It sees every later install and your registry key: read all of it.',
  'annotation-processor': 'It runs with your rights during every build: read the classes that it names.',
  'build-backend': 'The backend runs with your rights during the install: check that you know it.',
  'loaded-unasked': 'It runs although your code never calls it: read the code that it names.',
  'install-code': 'It runs with your rights before you import anything: read what changed.',
  'remote-dependency': 'No registry keeps that content fixed: check who controls the address.',
  'new-repository': 'Your build may fetch any dependency from there: check who controls the address.',
  'aliased-dependency': 'The code still imports the familiar name and gets other code: review the package behind it.',
  'build-dependency': 'Its code runs with your rights during the build: review that package too.',
  'unused-dependency': 'An unused dependency can be there for its install hook alone: review that package too.',
  'shadowed-command': 'Scripts that call the usual tool may get this one: read the file behind the command.',
  'shadowed-module': 'Programs that import the usual module may get this one: read all of it.',
  'decoded-execution': 'Encoding keeps code from a reviewer: decode the data and read it, without running it.',
  'downloaded-execution':
    'Whoever controls the address decides what runs: check where it leads, and that a hash is verified.',
  'concealed-call': 'Ordinary code has no reason to hide a name or an address: check what the call does.',
  'sends-secrets': 'This is how credentials get stolen: check who receives it, and whether the user asked for that.',
  'persistent-write':
    'What is put there outlasts the package: check what is written, and whether the user asked for it.',
  'spawns-process':
    'Another program can do all that you can: check which one it is, and where its arguments come from.',
  'evaluates-code': 'What runs is not in the files: check where the code comes from.',
  'uses-network': 'A request can bring code in or take data out: check the address and what is sent.',
  'changes-files': 'It can destroy or replace your files: check which paths it is given.',
  'can-do': 'These calls are how the package reaches outside itself: check that they fit its purpose.',
  'new-host': 'Data or code may travel to or from it: check who owns it, and what is sent.',
  'credential-path': 'Few packages need your credentials: check whether the file is read, and where its content goes.',
  'huge-line': 'A payload can hide in a line that nobody reads: find out what it holds, and what uses it.',
  'obfuscated-code': 'Obfuscation keeps code from a reviewer: compare it with the source in the repository.',
  'off-screen-code': 'An editor does not show that code unless you scroll: read to the end of the line.',
  'hidden-characters': 'What you see is not what runs: open the line here, where each such character is spelt out.',
  'compiled-python': 'Python can run it in place of the source that you read: ask for a release without it.',
  'new-executable':
    'Machine code can do anything: look at its imports and strings under Binaries, and ask how it was built.',
  'changed-executable': 'Tare compares its imports and strings, but not its machine code: look at them under Binaries.',
  'build-mismatch': 'What runs is the output, whatever the source says: read the change in the output itself.',
  'record-mismatch':
    'Build tools write a true RECORD, so the wheel may have been edited afterwards: read the files named.',
  'ambiguous-archive': 'You may review one file and install another: ask for a clean archive.',
  'manifest-mismatch': 'Tools that trust one of the two miss what the other says: read both.',
  'publisher-changed': 'A takeover looks like this: check that the project knows the new publisher.',
  'provenance-lost':
    "A stolen token publishes without provenance: check that the project's repository has this release.",
  'trusted-publishing-left':
    "A stolen token cannot use the project's workflow: check that the project made this release.",
  'trusted-publisher-changed':
    'Whoever controls that repository now publishes it: check that the project has moved there.',
  'platform-lost': 'An install there now builds it from source, or fails: check where you run it.',
  'licence-changed': 'Its terms bind you from this version on: check that you can meet them.',
  'not-scanned': 'No finding here means nothing: read the code yourself.',
  secret: 'Everyone who downloads the package gets it: if it is real, revoke it and take it out.',
  'credential-file': 'Everyone who downloads the package gets it: take it out, and revoke what it holds.',
  'stray-file': 'It was probably packed by accident, and may hold private data: check the list of files to publish.',
  'missing-entry': 'Using it will fail after the install: check the build and the list of files to publish.',
  'missing-import': 'Loading the file will fail after the install: check the list of files to publish.',
  'undeclared-import':
    'It works only where something else has installed that package: check that it is declared or optional.',
  'size-jump': 'A payload or a packing mistake can cause that: look at the files that grew most.',
};

export type RuleId = keyof typeof ADVICE;
