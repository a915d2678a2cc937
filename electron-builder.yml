appId: app.tare.desktop
productName: Tare
directories:
  output: release
  buildResources: build
files:
  - dist/**
  - package.json
  - '!node_modules/**'
linux:
  category: Development
  target: [tar.gz]
