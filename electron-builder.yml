appId: app.tare.desktop
productName: Tare
artifactName: tare-${version}-${os}-${arch}.${ext}
directories:
  output: release
  buildResources: build
# Everything is bundled into dist, except the two checkers, which are the only dependencies.
files:
  - dist/**
  - '!dist/node/{cli,action}.cjs'
  - '!dist/THIRD-PARTY-LICENSES.txt'
  - package.json
  - '!node_modules/**/*.map'
  # Each build gets the compiler of its own architecture, from build/compiler.ts.
  - '!node_modules/@typescript/**'
  # pyright gets the standard library's stubs alone.
  - '!node_modules/pyright/dist/typeshed-fallback/stubs/**'
# pyright makes its own folder the working one.
asarUnpack:
  - node_modules/pyright/**
extraResources:
  - from: dist/THIRD-PARTY-LICENSES.txt
    to: THIRD-PARTY-LICENSES.txt
  - from: LICENSE
    to: LICENSE
npmRebuild: false
electronLanguages: [en-US, en]

electronFuses:
  runAsNode: false
  enableNodeCliInspectArguments: false
  # Turning this off would also disable NODE_EXTRA_CA_CERTS, which company networks rely on.
  enableNodeOptionsEnvironmentVariable: true
  onlyLoadAppFromAsar: true
  enableEmbeddedAsarIntegrityValidation: true
  grantFileProtocolExtraPrivileges: false
  resetAdHocDarwinSignature: true

protocols:
  - name: Tare comparison
    schemes: [tare]

linux:
  # `tare` is a script that starts this program, with or without a display.
  executableName: tare-app
  extraFiles:
    - from: build/launcher.sh
      to: tare
  category: Development
  maintainer: The Tare authors
  target: [tar.gz, zip, AppImage, deb]
  # A desktop entry only offers itself for these; the user's defaults stay as they are.
  mimeTypes: [application/zip, application/x-compressed-tar, application/x-tar, application/java-archive]

deb:
  fpm: [build/launcher.sh=/usr/bin/tare]

mac:
  category: public.app-category.developer-tools
  target:
    - target: dmg
      arch: [arm64, x64]
  fileAssociations:
    - name: Package archive
      ext: [whl, egg, tgz, crate, gem, jar, nupkg, conda, vsix]
      role: Viewer
      rank: Alternate

win:
  # In a folder of its own, since Tare.exe would otherwise answer to `tare` first.
  extraFiles:
    - from: build/launcher.cmd
      to: bin/tare.cmd
  target: nsis

nsis:
  # electron-builder's own associations would take over the default, so installer.nsh writes "Open with" entries.
  include: build/installer.nsh
  oneClick: false
