import { TareError } from '../../../model/errors';
import type { ConstantPool } from './constant-pool';
import type { ClassCursor } from './cursor';
import type { ClassAnnotation } from './model';
import { javaLiteral, parseJavaSignature } from './signatures';

const MAX_DEPTH = 32;

const typeAt = (cursor: ClassCursor, pool: ConstantPool) => parseJavaSignature(pool.text(cursor.u2())).types[0]!;

export const annotationText = ({ type, elements }: ClassAnnotation) =>
  elements ? `@${type}(${elements})` : `@${type}`;

export function readAnnotationValue(cursor: ClassCursor, pool: ConstantPool, depth = 0): string {
  if (depth > MAX_DEPTH) throw new TareError(`the class file nests its annotations more than ${MAX_DEPTH} deep`);
  const tag = String.fromCharCode(cursor.u1());
  if (tag === 's') return JSON.stringify(pool.text(cursor.u2()));
  if (tag === 'e') return `${typeAt(cursor, pool)}.${pool.text(cursor.u2())}`;
  if (tag === 'c') return `${typeAt(cursor, pool)}.class`;
  if (tag === '@') return annotationText(readAnnotation(cursor, pool, depth + 1));
  if (tag === '[') return `{${cursor.list(() => readAnnotationValue(cursor, pool, depth + 1)).join(', ')}}`;
  return javaLiteral(pool.constant(cursor.u2()), tag);
}

export function readAnnotation(cursor: ClassCursor, pool: ConstantPool, depth = 0): ClassAnnotation {
  const element = () => `${pool.text(cursor.u2())}=${readAnnotationValue(cursor, pool, depth)}`;
  return { type: typeAt(cursor, pool), elements: cursor.list(element).join(', ') };
}
