import { useEffect, useRef, useState } from 'react';
import { SIDES, type Side, type Sides } from '../../app/model/report';
import { visible } from '../../app/model/wording';
import { useQuery } from '../comparison/use-query';
import { Banner } from '../controls/Banner';
import { Segments } from '../controls/Segments';
import { pixelDifference } from './pixel-difference';

const NAMES = { old: 'Old', new: 'New' };
const MODES = [
  ['beside', 'Side by side'],
  ['overlay', 'Overlay'],
  ['difference', 'Difference'],
] as const;
/** Larger images are not compared pixel by pixel. */
const MAX_PIXELS = 2 ** 22;

function Figure({ side, address }: { side: Side; address: string }) {
  const [size, setSize] = useState('');
  return (
    <figure>
      <figcaption>
        <strong>{NAMES[side]}</strong> <span className="muted">{size}</span>
      </figcaption>
      <img
        src={address}
        alt={`${NAMES[side]} version`}
        onLoad={({ currentTarget }) => setSize(`${currentTarget.naturalWidth} × ${currentTarget.naturalHeight}`)}
        onError={() => setSize('cannot be drawn')}
      />
    </figure>
  );
}

function Figures({ images }: { images: Sides<string | null> | undefined }) {
  return (
    <div className="image-pair">
      {SIDES.map((side) => images?.[side] && <Figure key={side} side={side} address={images[side]} />)}
    </div>
  );
}

export function ImagePair({ file }: { file: number }) {
  const answer = useQuery('images', { file });
  return answer?.error === undefined ? (
    <Figures images={answer?.value} />
  ) : (
    <Banner warning>{visible(answer.error)}</Banner>
  );
}

function pixelsOf(image: HTMLImageElement): ImageData | null {
  const { naturalWidth: width, naturalHeight: height } = image;
  if (!image.complete || width * height === 0 || width * height > MAX_PIXELS) return null;
  const canvas = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true })!;
  canvas.drawImage(image, 0, 0);
  return canvas.getImageData(0, 0, width, height);
}

function lookAlike(images: NodeListOf<HTMLImageElement>): boolean {
  const [before, after] = Array.from(images, pixelsOf);
  if (!before || !after || before.width !== after.width || before.height !== after.height) return false;
  const [a, b] = [new Uint32Array(before.data.buffer), new Uint32Array(after.data.buffer)];
  return a.every((pixel, index) => pixel === b[index]);
}

/** Both images stand at the top left corner. Past `MAX_PIXELS`, both are scaled down alike. */
async function drawDifference(canvas: HTMLCanvasElement, addresses: string[]): Promise<void> {
  const images = addresses.map((src) => Object.assign(new Image(), { src }));
  await Promise.all(images.map((image) => image.decode()));
  const [width, height] = [
    Math.max(1, ...images.map((image) => image.width)),
    Math.max(1, ...images.map((image) => image.height)),
  ];
  const scale = Math.min(1, Math.sqrt(MAX_PIXELS / (width * height)));
  Object.assign(canvas, { width: Math.ceil(width * scale), height: Math.ceil(height * scale) });
  const context = canvas.getContext('2d', { willReadFrequently: true })!;
  const [before, after] = images.map((image) => {
    context.clearRect(0, 0, canvas.width, canvas.height);
    context.drawImage(image, 0, 0, image.width * scale, image.height * scale);
    return context.getImageData(0, 0, canvas.width, canvas.height).data;
  });
  context.putImageData(new ImageData(pixelDifference(before!, after!), canvas.width), 0, 0);
}

function Difference({ old: before, new: after }: Sides<string>) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [hasFailed, setFailed] = useState(false);
  useEffect(() => void drawDifference(canvas.current!, [before, after]).catch(() => setFailed(true)), [before, after]);
  return hasFailed ? (
    <p>One of the two images cannot be drawn.</p>
  ) : (
    <canvas ref={canvas} role="img" aria-label="Difference" />
  );
}

export function ImageDiff({ file }: { file: number }) {
  const answer = useQuery('images', { file });
  const [mode, setMode] = useState<(typeof MODES)[number][0]>('beside');
  const [blend, setBlend] = useState(0.5);
  const [alike, setAlike] = useState(false);
  if (answer?.error !== undefined) return <Banner warning>{visible(answer.error)}</Banner>;
  const images = answer?.value;
  if (!images?.old || !images.new) return <Figures images={images} />;
  return (
    <div className="pane" onLoad={({ currentTarget }) => setAlike(lookAlike(currentTarget.querySelectorAll('img')))}>
      {alike && images.old !== images.new && <Banner>The pixels are the same, but the bytes differ.</Banner>}
      <div className="bar">
        <Segments label="Compare" choices={MODES} value={mode} onChange={setMode} />
        {mode === 'difference' && <span className="muted truncate">Black is the same. Lighter differs more.</span>}
        {mode === 'overlay' && (
          <label className="image-blend">
            Old
            <input
              type="range"
              aria-label="From old to new"
              max={1}
              step={0.05}
              value={blend}
              onChange={(event) => setBlend(event.target.valueAsNumber)}
            />
            New
          </label>
        )}
      </div>
      {mode === 'beside' ? (
        <Figures images={images} />
      ) : (
        <div className="image-stack">
          {mode === 'difference' ? (
            <Difference old={images.old} new={images.new} />
          ) : (
            <div>
              <img src={images.old} alt="Old version" style={{ opacity: 1 - blend }} />
              <img src={images.new} alt="New version" style={{ opacity: blend }} />
            </div>
          )}
        </div>
      )}
    </div>
  );
}
