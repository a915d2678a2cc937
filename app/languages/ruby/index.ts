import { type Language, foreignShebang, otherEncoding } from '../language';
import { CODE_TOKEN } from '../tokens';
import { RUBY_CAPABILITIES } from './capabilities';
import { RUBY_LOADING } from './loading';

const interpreter = /ruby/;

export const ruby: Language = {
  id: 'ruby',
  family: 'Ruby',
  paths: /\.(?:rb|rake|gemspec)$|(?:^|\/)(?:Gem|Rake)file$/,
  interpreter,
  read: async (text) => (await import('./read')).readRuby(text),
  directives:
    /^#!|^=(?:begin|end)|-\*-|\b(?:(?:en)?coding|frozen[-_]string[-_]literal|warn[-_]\w+|shareable[-_]constant[-_]value|typed|rubocop)\s*[:=]/i,
  token: CODE_TOKEN,
  misread: (text) => otherEncoding(text) ?? foreignShebang(text, interpreter),
  breakMatters: () => true,
  loading: RUBY_LOADING,
  capabilities: RUBY_CAPABILITIES,
};
