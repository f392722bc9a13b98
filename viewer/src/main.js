// Wires the page's controls to the view.

import { describe, swatchImage, unpack } from './exhibit.js';
import { Stage } from './stage.js';

/** @import { Exhibit } from './exhibit.js' */

const TICKS_PER_SECOND = 20;
const TIP_OFFSET = 14;

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 */
function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no #${id}`);
  return found;
}

const canvas = element('view', HTMLCanvasElement);
const caption = element('caption', HTMLElement);
const legend = element('legend', HTMLElement);
const colouring = element('colouring', HTMLSelectElement);

/**
 * @param {Exhibit} exhibit
 * @param {Stage} stage
 */
function wireColours(exhibit, stage) {
  for (const swatch of exhibit.legend) {
    const image = swatchImage([swatch]);
    const sample = Object.assign(document.createElement('canvas'), { width: image.width, height: image.height });
    sample.getContext('2d')?.putImageData(image, 0, 0);
    legend.appendChild(document.createElement('li')).append(sample, swatch.label);
  }
  colouring.addEventListener('change', () => {
    stage.colour(colouring.value === 'findings');
    legend.classList.toggle('unused', colouring.value !== 'findings');
  });
}

/**
 * @param {Exhibit} exhibit
 * @param {Stage} stage
 */
function wireSlice({ size, origin, top }, stage) {
  const slider = Object.assign(element('slice', HTMLInputElement), { max: String(size[1] - 1), value: String(top) });
  const show = () => {
    stage.slice(slider.valueAsNumber);
    element('height', HTMLElement).textContent = `y ${slider.valueAsNumber + origin[1]}`;
  };
  slider.addEventListener('input', show);
  show();
}

/**
 * @param {Exhibit} exhibit
 * @param {Stage} stage
 */
function wirePlayback({ lastTick, hasLoads }, stage) {
  const button = element('play', HTMLButtonElement);
  const slider = Object.assign(element('time', HTMLInputElement), { max: String(lastTick), value: '0' });
  let shownTick = 0;
  let frame = 0;

  /** @param {number} tick */
  const show = (tick) => {
    // The loads are those of the start, so they give way to materials once things move.
    if (hasLoads && (tick === 0) !== (shownTick === 0)) {
      colouring.value = tick === 0 ? 'findings' : 'materials';
      colouring.dispatchEvent(new Event('change'));
    }
    shownTick = slider.valueAsNumber = tick;
    const still = tick < 1 ? 'before' : 'after';
    element('clock', HTMLElement).textContent = lastTick > 1 ? `${(tick / TICKS_PER_SECOND).toFixed(1)} s` : still;
    stage.showTick(tick);
  };
  const pause = () => {
    cancelAnimationFrame(frame);
    frame = 0;
    button.textContent = 'Play';
  };
  const play = () => {
    const [firstTick, started] = [shownTick < lastTick ? shownTick : 0, performance.now()];
    const advance = () => {
      show(Math.min(firstTick + ((performance.now() - started) / 1000) * TICKS_PER_SECOND, lastTick));
      if (shownTick < lastTick) frame = requestAnimationFrame(advance);
      else pause();
    };
    button.textContent = 'Pause';
    advance();
  };

  button.addEventListener('click', () => (frame ? pause() : play()));
  slider.addEventListener('input', () => {
    pause();
    show(slider.valueAsNumber);
  });
  element('playback', HTMLElement).hidden = lastTick === 0;
  show(0);
}

/**
 * @param {Exhibit} exhibit
 * @param {Stage} stage
 */
function wireTip(exhibit, stage) {
  const tip = element('tip', HTMLElement);
  let frame = 0;
  const hide = () => {
    cancelAnimationFrame(frame);
    tip.hidden = true;
    stage.highlight(-1);
  };
  /** @param {PointerEvent} event */
  const point = ({ offsetX, offsetY, buttons }) => {
    if (buttons) return hide();
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(() => {
      const block = stage.blockAt(offsetX, offsetY);
      if (block < 0) return hide();
      stage.highlight(block);
      Object.assign(tip, { hidden: false, textContent: describe(exhibit, block) });
      tip.style.left = `${Math.min(offsetX + TIP_OFFSET, canvas.clientWidth - tip.offsetWidth)}px`;
      tip.style.top = `${Math.min(offsetY + TIP_OFFSET, canvas.clientHeight - tip.offsetHeight)}px`;
    });
  };
  canvas.addEventListener('pointermove', point);
  // A finger cannot hover, so a tap asks.
  canvas.addEventListener('pointerup', point);
  canvas.addEventListener('mouseleave', hide);
  element('controls', HTMLElement).addEventListener('input', hide);
}

try {
  const exhibit = await unpack(element('exhibit', HTMLElement).textContent ?? '');
  document.title = element('title', HTMLElement).textContent = exhibit.title;
  const stage = new Stage(canvas, exhibit);
  for (const wire of [wireColours, wireSlice, wirePlayback, wireTip]) wire(exhibit, stage);
  caption.textContent = exhibit.caption;
} catch (error) {
  caption.textContent = `The 3D view could not start. It needs a browser with WebGL 2. (${error})`;
  throw error;
}
