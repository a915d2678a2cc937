/** Small programs that use a package, most of them through plugins that it loads by a computed path. */
export const ROLE_CLIENTS = {
  'npm eslint 9.31.0': `
    const { ESLint } = require('eslint');
    const linter = new ESLint({ overrideConfigFile: true, overrideConfig: { rules: { eqeqeq: 2, 'no-unused-vars': 2 } } });
    linter.lintText('var a = 1 == 2').then(async (results) => {
      for (const name of ['stylish', 'html', 'json']) (await linter.loadFormatter(name)).format(results);
    });`,
  'npm prettier 3.6.2': `
    for (const [parser, text] of [['babel', 'a'], ['css', 'a{}'], ['markdown', '# a'], ['yaml', 'a: 1']])
      require('prettier').format(text, { parser });`,
  'npm mocha 11.7.1': `
    const Mocha = require('mocha');
    for (const reporter of ['dot', 'tap']) new Mocha({ reporter, ui: 'tdd' }).run();`,
  'npm moment 2.30.1': `for (const locale of ['de', 'zh-cn']) require('moment')().locale(locale).format('LL');`,
  'npm knex 3.1.0': `for (const client of ['pg', 'mysql2', 'mssql']) require('knex')({ client })('a').select().toString();`,
  'npm yaml 2.8.0': `require('yaml').stringify(require('yaml').parse('a: [1]'));`,
  'npm webpack 5.101.0': `
    require('webpack')({ mode: 'development', entry: __filename, externals: ['webpack'], target: 'node' }, () => {});`,
  'npm lodash 4.17.21': `require('lodash/fp/map')(require('lodash/camelCase'), ['a b']);`,
  'wheel pygments 2.19.2': `
from pygments import highlight, lexers, formatters
for name in ('rust', 'html+django'):
    highlight('a', lexers.get_lexer_by_name(name), formatters.get_formatter_by_name('latex', style='monokai'))`,
  'wheel markdown 3.8.2': `
import markdown
markdown.markdown('# a', extensions=['toc', 'extra', 'markdown.extensions.smarty'])`,
  'wheel django 5.2.7': `
import django, django.conf
django.conf.settings.configure(LANGUAGE_CODE='de', DATABASES={'default': {'ENGINE': 'django.db.backends.sqlite3'}})
django.setup()
import django.test, django.core.management, django.utils.formats
django.test.RequestFactory().get('/')
django.utils.formats.get_format('DATE_FORMAT')
django.core.management.load_command_class('django.core', 'test')`,
  'wheel sqlalchemy 2.0.36': `
import sqlalchemy, sqlalchemy.testing
sqlalchemy.create_engine('sqlite://').connect()
sqlalchemy.make_url('postgresql://').get_dialect()`,
  'wheel numpy 2.2.6': `
import numpy
numpy.testing.assert_equal(numpy.fft.fft([1]), [1])
numpy.polynomial.Polynomial([1])`,
  'wheel docutils 0.21.2': `
from docutils.core import publish_string
publish_string('.. note:: a', writer_name='html5', settings_overrides={'language_code': 'fr'})`,
};
