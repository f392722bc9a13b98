// The 3D view. It draws only when something has changed.

import { Mesh, PerspectiveCamera, Scene, Vector3, WebGLRenderTarget, WebGLRenderer } from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { cutFaces, exposedFaces } from './faces.js';
import { placePieces } from './flights.js';
import { blockMaterial } from './material.js';

/** @import { Exhibit } from './exhibit.js' */
/** @import { Batch } from './faces.js' */

const FIELD_OF_VIEW_DEGREES = 30;

export class Stage {
  #exhibit;
  #renderer;
  #paint;
  #parts;
  #cut;
  #scene = new Scene();
  #camera = new PerspectiveCamera(FIELD_OF_VIEW_DEGREES);
  #onePixel = new WebGLRenderTarget(1, 1);
  #isDrawDue = false;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Exhibit} exhibit
   */
  constructor(canvas, exhibit) {
    this.#exhibit = exhibit;
    this.#renderer = new WebGLRenderer({ canvas, antialias: true, alpha: true });
    this.#renderer.sortObjects = false;
    this.#paint = blockMaterial(exhibit);
    this.#parts = exposedFaces(exhibit).map((batch) => ({ from: batch.from, until: batch.until, mesh: this.#add(batch) }));
    this.#cut = this.#add(cutFaces(exhibit, -1));
    this.#resize();
    this.#aim(canvas);
    new ResizeObserver(() => this.#resize()).observe(canvas);
    canvas.addEventListener('webglcontextrestored', () => this.#redraw());
  }

  /** @param {Batch} batch */
  #add(batch) {
    const mesh = new Mesh(batch.geometry(), this.#paint.material);
    // Only the shader knows where the vertices are.
    mesh.frustumCulled = false;
    this.#scene.add(mesh);
    return mesh;
  }

  /** @param {HTMLCanvasElement} canvas */
  #aim(canvas) {
    const camera = this.#camera;
    const { size, towardsEye } = this.#exhibit;
    const centre = new Vector3(...size).multiplyScalar(0.5);
    camera.position.set(...towardsEye);
    camera.lookAt(0, 0, 0);
    // As near as leaves all eight corners of the exhibit in view.
    const slope = Math.tan((FIELD_OF_VIEW_DEGREES * Math.PI) / 360);
    let distance = 0;
    for (let i = 0; i < 8; i++) {
      const corner = new Vector3(i & 1, (i >> 1) & 1, i >> 2).multiplyScalar(2).subScalar(1).multiply(centre);
      const { x, y, z } = corner.applyQuaternion(camera.quaternion.clone().invert());
      distance = Math.max(distance, z + Math.max(Math.abs(x) / camera.aspect, Math.abs(y)) / slope);
    }
    camera.position.multiplyScalar(distance).add(centre);
    Object.assign(camera, { near: distance / 200, far: distance * 6 }).updateProjectionMatrix();
    const controls = new OrbitControls(camera, canvas);
    Object.assign(controls, { target: centre, maxDistance: distance * 4, zoomToCursor: true }).update();
    controls.listenToKeyEvents(canvas);
    controls.addEventListener('change', () => this.#redraw());
  }

  #resize() {
    const { clientWidth, clientHeight } = this.#renderer.domElement;
    this.#renderer.setDrawingBufferSize(clientWidth, clientHeight, Math.min(devicePixelRatio, 2));
    Object.assign(this.#camera, { aspect: clientWidth / clientHeight }).updateProjectionMatrix();
    this.#redraw();
  }

  #redraw() {
    if (this.#isDrawDue) return;
    this.#isDrawDue = true;
    requestAnimationFrame(() => {
      this.#isDrawDue = false;
      this.#renderer.render(this.#scene, this.#camera);
      this.#renderer.domElement.dataset.triangles = String(this.#renderer.info.render.triangles);
    });
  }

  /** @param {number} tick */
  showTick(tick) {
    this.#paint.uniforms.tick.value = tick;
    for (const { from, until, mesh } of this.#parts) mesh.visible = tick >= from && tick < until;
    placePieces(this.#exhibit, tick, this.#paint.placements.entries);
    this.#paint.placements.texture.needsUpdate = true;
    this.#redraw();
  }

  /** @param {number} layer The highest that stays. */
  slice(layer) {
    const isWhole = layer >= this.#exhibit.size[1] - 1;
    // Pieces may fly higher than anything stands.
    this.#paint.uniforms.top.value = isWhole ? 1e9 : layer;
    this.#cut.geometry.dispose();
    this.#cut.geometry = cutFaces(this.#exhibit, isWhole ? -1 : layer).geometry();
    this.#redraw();
  }

  /** @param {boolean} showsFindings */
  colour(showsFindings) {
    this.#paint.uniforms.showsFindings.value = showsFindings;
    this.#redraw();
  }

  /** @param {number} block Or -1 for none. */
  highlight(block) {
    if (this.#paint.uniforms.pointed.value !== block) this.#redraw();
    this.#paint.uniforms.pointed.value = block;
  }

  /**
   * The block at a place on the canvas, or -1. That one pixel is drawn with each block's number for its colour.
   * @param {number} x
   * @param {number} y
   */
  blockAt(x, y) {
    const renderer = this.#renderer;
    const pixel = new Uint8Array(4);
    this.#camera.setViewOffset(renderer.domElement.clientWidth, renderer.domElement.clientHeight, x, y, 1, 1);
    this.#paint.uniforms.isPicking.value = true;
    renderer.setRenderTarget(this.#onePixel);
    renderer.render(this.#scene, this.#camera);
    renderer.readRenderTargetPixels(this.#onePixel, 0, 0, 1, 1, pixel);
    renderer.setRenderTarget(null);
    this.#paint.uniforms.isPicking.value = false;
    this.#camera.clearViewOffset();
    return ((pixel[0] << 16) | (pixel[1] << 8) | pixel[2]) - 1;
  }
}
