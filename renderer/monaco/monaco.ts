// The one module that loads Monaco. Import it lazily, and take `monaco` from here.
import 'monaco-editor/features/clipboard/register';
import 'monaco-editor/features/codicon/register';
import 'monaco-editor/features/diffEditor/register';
import 'monaco-editor/features/find/register';
import 'monaco-editor/features/unicodeHighlighter/register';
import 'monaco-editor/features/wordOperations/register';
import 'monaco-editor/languages/definitions/register.all';
import * as monaco from 'monaco-editor/editor';
import EditorWorker from 'monaco-editor/editor/editor.worker?worker';
import { installDiffProvider } from './diff-provider';
import { followTheme } from './theme';

Object.assign(globalThis, { MonacoEnvironment: { getWorker: () => new EditorWorker() } });
installDiffProvider();
followTheme();

export { monaco };
