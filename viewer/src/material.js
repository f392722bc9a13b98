// The one material. What differs from block to block, and from tick to tick, is in textures that it looks up.

import { DataTexture, FloatType, RGBAFormat, ShaderMaterial } from 'three';
import { SWATCH_SIZE, swatchImage } from './exhibit.js';

/** @import { Exhibit } from './exhibit.js' */

const TABLE_WIDTH = 2048;
/** Each entry of a table takes two texels. */
export const ENTRY_LENGTH = 8;

const vertexShader = /* glsl */ `
  uniform highp sampler2D blocks, placements;
  uniform float tick, top;
  in vec4 corner;
  in float block;
  out vec2 onFace;
  flat out vec4 paint;
  flat out vec2 identity;

  vec4 entry(highp sampler2D table, float index, int part) {
    int texel = 2 * int(index) + part;
    return texelFetch(table, ivec2(texel % ${TABLE_WIDTH}, texel / ${TABLE_WIDTH}), 0);
  }

  vec3 turn(vec4 rotation, vec3 v) {
    return v + 2.0 * cross(rotation.xyz, cross(rotation.xyz, v) + rotation.w * v);
  }

  void main() {
    vec4 cell = entry(blocks, block, 0), facts = entry(blocks, block, 1);
    int side = int(corner.w) >> 2;
    vec3 point = cell.xyz + corner.xyz / 16.0, centre = cell.xyz + 0.5;
    vec3 facing = vec3(equal(ivec3(side >> 1), ivec3(0, 1, 2))) * float((side & 1) * 2 - 1);
    if (cell.w >= 0.0) {
      vec3 shift = entry(placements, cell.w, 0).xyz;
      vec4 rotation = entry(placements, cell.w, 1);
      point = turn(rotation, point) + shift;
      centre = turn(rotation, centre) + shift;
      facing = turn(rotation, facing);
    }
    bool isThere = tick >= facts.z && tick < facts.w && centre.y < top + 1.0;
    gl_Position = isThere ? projectionMatrix * viewMatrix * vec4(point, 1.0) : vec4(0.0, 0.0, 2.0, 1.0);
    onFace = vec2(int(corner.w) & 1, int(corner.w) >> 1 & 1);
    if (side >> 1 == 0) onFace = onFace.yx;
    float light = 0.8 + 0.2 * facing.y + 0.07 * (abs(facing.z) - abs(facing.x));
    paint = vec4(vec3(ivec3(facts.x) >> ivec3(16, 8, 0) & 255) / 255.0, light);
    identity = vec2(block, facts.y);
  }
`;

const fragmentShader = /* glsl */ `
  uniform sampler2D swatches;
  uniform bool showsFindings, isPicking;
  uniform float pointed;
  in vec2 onFace;
  flat in vec4 paint;
  flat in vec2 identity;

  void main() {
    vec2 pixelSize = fwidth(onFace);
    if (isPicking) {
      gl_FragColor = vec4(vec3(ivec3(identity.x + 1.0) >> ivec3(16, 8, 0) & 255) / 255.0, 1.0);
      return;
    }
    vec3 colour = paint.rgb;
    if (identity.y >= 0.0) {
      ivec2 texel = ivec2(clamp(onFace, 0.0, 0.999) * ${SWATCH_SIZE}.0);
      vec4 swatch = texelFetch(swatches, texel + ivec2(0, ${SWATCH_SIZE} * int(identity.y)), 0);
      if (swatch.a == 0.0) discard;
      // From afar a pattern would only flicker.
      vec3 plain = texelFetch(swatches, ivec2(0, ${SWATCH_SIZE} * int(identity.y)), 0).rgb;
      if (showsFindings) colour = mix(swatch.rgb, plain, smoothstep(0.1, 0.25, max(pixelSize.x, pixelSize.y)));
    }
    vec2 fromEdge = min(onFace, 1.0 - onFace) / pixelSize;
    float edge = min(fromEdge.x, fromEdge.y);
    // Outlines fade out as blocks get too small to bear them.
    float outline = (1.0 - smoothstep(0.3, 1.2, edge)) * (1.0 - smoothstep(0.05, 0.4, max(pixelSize.x, pixelSize.y)));
    colour *= paint.a * (1.0 - 0.22 * outline);
    if (identity.x == pointed) colour = edge < 2.0 ? vec3(0.0) : mix(colour, vec3(1.0), 0.3);
    gl_FragColor = vec4(colour, 1.0);
  }
`;

/** @param {number} entryCount */
function table(entryCount) {
  const height = Math.floor((2 * entryCount) / TABLE_WIDTH) + 1;
  const entries = new Float32Array(4 * TABLE_WIDTH * height);
  const texture = new DataTexture(entries, TABLE_WIDTH, height, RGBAFormat, FloatType);
  texture.needsUpdate = true;
  return { entries, texture };
}

/** @param {Exhibit} exhibit */
export function blockMaterial({ blocks, looks, legend, pieces }) {
  const { x, y, z, piece, look, swatch, from, until } = blocks;
  const colours = looks.map(({ colour: [red, green, blue] }) => (red << 16) | (green << 8) | blue);
  const facts = table(x.length);
  for (let i = 0; i < x.length; i++) {
    facts.entries.set([x[i], y[i], z[i], piece[i], colours[look[i]], swatch[i], from[i], until[i]], ENTRY_LENGTH * i);
  }
  const image = swatchImage(legend);
  const swatches = new DataTexture(new Uint8Array(image.data.buffer), image.width, image.height);
  swatches.needsUpdate = true;
  const placements = table(pieces.poseCount.length);
  const uniforms = {
    blocks: { value: facts.texture },
    placements: { value: placements.texture },
    swatches: { value: swatches },
    tick: { value: 0 },
    top: { value: 0 },
    pointed: { value: -1 },
    showsFindings: { value: true },
    isPicking: { value: false },
  };
  return { material: new ShaderMaterial({ vertexShader, fragmentShader, uniforms }), uniforms, placements };
}
