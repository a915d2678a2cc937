import { DomUtils, parseDocument } from 'htmlparser2';

export type XmlElement = ReturnType<typeof DomUtils.findAll>[number];

const isElement = (node: object): node is XmlElement => 'attribs' in node;

/** The root element. Entities that a document declares for itself are never expanded. */
export function parseXml(text: string): XmlElement | undefined {
  return parseDocument(text, { xmlMode: true, withStartIndices: true }).children.find(isElement);
}

/** The elements at a path such as `mirrors/mirror`. */
export function elementsAt(parent: XmlElement | undefined, path: string): XmlElement[] {
  const step = (parents: XmlElement[], name: string) =>
    parents.flatMap(({ children }) => children.filter(isElement).filter((child) => child.name === name));
  return path.split('/').reduce(step, parent ? [parent] : []);
}

export const elementText = (element: XmlElement): string => DomUtils.textContent(element).trim();

export function textAt(parent: XmlElement | undefined, path: string): string | undefined {
  const [element] = elementsAt(parent, path);
  return element && elementText(element);
}
