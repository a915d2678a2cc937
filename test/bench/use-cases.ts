// Major upgrades for the `uses` benchmark. A client is a package, its version and the folder of its source.
// `beside` is installed with both versions.
const upgrade =
  (kind) =>
  (pair, client, { beside = [], module = undefined } = {}) => {
    const [name, ...versions] = pair.split(' ');
    return { kind, name, module: module ?? name, versions, client, beside };
  };
const [npm, wheel] = ['npm', 'wheel'].map(upgrade);

export const USE_CASES = [
  npm('commander 6.2.1 12.1.0'),
  npm('uuid 3.4.0 9.0.1'),
  npm('express 4.21.2 5.1.0'),
  npm('js-yaml 3.14.1 4.1.0'),
  npm('graphql 15.8.0 16.9.0', 'graphql-tools 4.0.8 dist/'),
  npm('rxjs 6.6.7 7.8.1', 'inquirer 7.3.3 lib/'),
  npm('zod 3.23.8 4.1.5', 'zod-to-json-schema 3.22.5 dist/esm/'),
  npm('ajv 6.12.6 8.17.1', 'schema-utils 2.7.1 dist/'),
  npm('yaml 1.10.2 2.5.0', 'cosmiconfig 7.1.0 dist/'),
  npm('redux 4.2.1 5.0.1', '@reduxjs/toolkit 1.9.7 src/'),
  npm('immer 9.0.21 10.1.1', '@reduxjs/toolkit 1.9.7 src/'),
  npm('marked 7.0.5 14.1.0'),
  npm('glob 7.2.3 10.4.5', 'rimraf 3.0.2'),
  npm('chalk 4.1.2 5.3.0', 'ora 5.4.1'),
  npm('htmlparser2 4.1.0 9.1.0', 'sanitize-html 1.27.5 dist/sanitize-html-index.js'),
  npm('postcss 7.0.39 8.4.47', 'postcss-nested 4.2.3'),
  wheel('redis 3.5.3 5.0.8', 'rq 1.5.2'),
  wheel('itsdangerous 1.1.0 2.2.0', 'flask 1.1.4'),
  wheel('wtforms 2.3.3 3.1.2', 'flask-wtf 0.14.3'),
  wheel('mistune 2.0.5 3.0.2', 'nbconvert 7.0.0'),
  wheel('flask 2.2.5 3.0.0', 'flask-wtf 0.14.3'),
  wheel('werkzeug 2.0.3 3.0.0', 'flask 2.0.3'),
  wheel('click 7.1.2 8.1.7', 'typer 0.3.2'),
  wheel('jinja2 2.11.3 3.1.0', 'flask 1.1.4', { beside: ['markupsafe==2.0.1'] }),
  wheel('httpx 0.23.0 0.28.0', 'respx 0.19.2'),
  wheel('urllib3 1.26.18 2.2.0', 'requests 2.25.1'),
  wheel('packaging 21.3 24.0', 'pip-requirements-parser 31.2.0'),
  wheel('marshmallow 3.26.1 4.0.0', 'marshmallow-sqlalchemy 0.28.2'),
  wheel('starlette 0.27.0 0.46.0', 'fastapi 0.100.1'),
  wheel('pyjwt 1.7.1 2.8.0', 'djangorestframework-jwt 1.11.0', { module: 'jwt' }),
];
