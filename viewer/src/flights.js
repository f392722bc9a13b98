// Where the falling pieces are at any moment.

import { Quaternion, Vector3 } from 'three';
import { ENTRY_LENGTH } from './material.js';

/** @import { Exhibit } from './exhibit.js' */

const [position, nextPosition, pivot] = [new Vector3(), new Vector3(), new Vector3()];
const [rotation, nextRotation] = [new Quaternion(), new Quaternion()];

/**
 * Writes each piece's shift and rotation, between the two poses on either side of the moment.
 * @param {Exhibit} exhibit
 * @param {number} tick
 * @param {Float32Array} placements
 */
export function placePieces({ pieces, stepsPerMetre }, tick, placements) {
  /** @type {(into: Vector3, columns: number[][], i: number) => Vector3} */
  const point = (into, [x, y, z], i) => into.set(x[i], y[i], z[i]).divideScalar(stepsPerMetre);
  /** @type {(into: Quaternion, columns: number[][], i: number) => Quaternion} */
  const turn = (into, [x, y, z, w], i) => into.set(x[i], y[i], z[i], w[i]).normalize();

  let end = 0;
  pieces.poseCount.forEach((count, piece) => {
    let pose = end;
    end += count;
    if (tick < pieces.tick[pose] - 1) return;
    while (pose + 1 < end && pieces.tick[pose + 1] <= tick) pose++;
    const next = Math.min(pose + 1, end - 1);
    const part = next === pose ? 0 : Math.max(tick - pieces.tick[pose], 0) / (pieces.tick[next] - pieces.tick[pose]);
    point(position, pieces.position, pose).lerp(point(nextPosition, pieces.position, next), part);
    turn(rotation, pieces.rotation, pose).slerp(turn(nextRotation, pieces.rotation, next), part);
    position.sub(point(pivot, pieces.pivot, piece).applyQuaternion(rotation)).toArray(placements, ENTRY_LENGTH * piece);
    rotation.toArray(placements, ENTRY_LENGTH * piece + 4);
  });
}
