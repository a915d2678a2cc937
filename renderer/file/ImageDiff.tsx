import { useState } from 'react';
import { SIDES, type Side, type Sides } from '../../app/model/report';
import { visible } from '../../app/model/wording';
import { useQuery } from '../comparison/use-query';
import { Banner } from '../controls/Banner';
import { Segments } from '../controls/Segments';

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
        <div className={`image-stack ${mode}`}>
          <div>
            <img src={images.old} alt="Old version" style={mode === 'overlay' ? { opacity: 1 - blend } : undefined} />
            <img src={images.new} alt="New version" style={mode === 'overlay' ? { opacity: blend } : undefined} />
          </div>
        </div>
      )}
    </div>
  );
}
