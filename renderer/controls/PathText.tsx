import { createContext, use, useLayoutEffect, useRef } from 'react';
import { visible } from '../../app/model/wording';
import { type PathsByName, shortPath } from './short-path';

/** The paths among which one has to be recognised. They are listed only once one does not fit. */
export const OtherPaths = createContext<() => PathsByName>(() => new Map());

/** No window has room for more, and a package may hold a path of any length. */
const MAX_CHARACTERS = 400;

const ruler = new OffscreenCanvas(1, 1).getContext('2d')!;
const othersOf = new WeakMap<Element, () => PathsByName>();

function shortForm({ target, contentRect: { width } }: ResizeObserverEntry): string | null {
  if (width === 0 || target.firstElementChild!.getBoundingClientRect().width <= width + 0.5) return null;
  const { fontStyle, fontWeight, fontSize, fontFamily } = getComputedStyle(target);
  ruler.font = `${fontStyle} ${fontWeight} ${fontSize} ${fontFamily}`;
  const whole = target.textContent;
  const path = whole.length > MAX_CHARACTERS ? `${whole.slice(0, 100)}…${whole.slice(-100)}` : whole;
  return shortPath(path, (text) => ruler.measureText(text).width <= width, othersOf.get(target)!());
}

const sizes = new ResizeObserver((entries) => {
  // All are measured before any is changed, so that the page is laid out once.
  const forms = entries.map(shortForm);
  entries.forEach(({ target }, at) =>
    forms[at] === null ? target.removeAttribute('data-short') : target.setAttribute('data-short', forms[at]!),
  );
});

/** A path or a name. Where it does not fit, a short form is drawn over it, and it stays whole for a copy. */
export function PathText({ path }: { path: string }) {
  const text = visible(path);
  const others = use(OtherPaths);
  const element = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => {
    const own = element.current!;
    othersOf.set(own, others);
    sizes.observe(own);
    return () => sizes.unobserve(own);
  }, [text, others]);
  return (
    <span ref={element} className="path" title={text}>
      <span>{text}</span>
    </span>
  );
}
