// Written by mipwright. Draws the blocks of this folder with three.js.
import * as THREE from 'three';
import { read as readKtx2 } from 'three/addons/libs/ktx-parse.module.js';

/**
 * @typedef {{shape: string, index: number, variants?: {weight: number, shape?: string, index?: number}[]}} Look
 * @typedef {Look & {state: number, values: Record<string, string>, join?: number[]}} State
 * @typedef {Look & {id: number, name: string, page: number, alpha_mode: string, states?: State[], solid?: boolean,
 *            joins?: {steps: number[][], solid: boolean, group?: string},
 *            joined_tiles?: {index: number, tile_for: number[]},
 *            properties?: Record<string, string | number | boolean>}} Block
 * @typedef {{positions: number[][], uvs: number[][], indices: number[], number: number}} Face
 * @typedef {{uv_origin: string, lookup: string, blocks: Block[], orientations: number[][],
 *            sampler: {shader_sampling: string, reads: number}, wrap: string, alpha_cutoff: number,
 *            pages: {texture: string, maps?: Record<string, {texture: string}>}[],
 *            shapes: Record<string, Record<string, Face>>,
 *            joined_sides?: {shape: string, normal: number[], steps: number[][]}[]}} Table
 * @typedef {{table: Table, code: string, lookup: THREE.Texture, pages: Record<string, THREE.Texture>[]}} BlockSet
 * @typedef {{position: THREE.Vector3, id: number, orientation: number, hiddenFaces: number, state: number,
 *            pieces: Piece[]}} Instance
 * @typedef {{instance: Instance, batch: Batch, index: number, hiddenFaces: number}} Piece
 * @typedef {{shape: string, members: Set<Piece>, materials: ReturnType<typeof materialsOf>,
 *            mesh?: THREE.InstancedMesh}} Batch
 */

/** By Vulkan's numbers. @type {Record<number, number>} */
const FORMATS = {
  37: THREE.RGBAFormat, 43: THREE.RGBAFormat, 133: THREE.RGBA_S3TC_DXT1_Format, 134: THREE.RGBA_S3TC_DXT1_Format,
  137: THREE.RGBA_S3TC_DXT5_Format, 138: THREE.RGBA_S3TC_DXT5_Format, 139: THREE.RED_RGTC1_Format,
  141: THREE.RED_GREEN_RGTC2_Format, 145: THREE.RGBA_BPTC_Format, 146: THREE.RGBA_BPTC_Format,
};
const SRGB_FORMATS = [43, 134, 138, 146];

/** @type {Record<string, THREE.Wrapping>} */
const WRAPS = { clamp: THREE.ClampToEdgeWrapping, repeat: THREE.RepeatWrapping, mirror: THREE.MirroredRepeatWrapping };

/** For each map: the chunk of three's shader that it follows, and what it does there with its `texel`. */
const MAP_USES = {
  roughness: ['roughnessmap_fragment', 'roughnessFactor = texel.r;'],
  metallic: ['metalnessmap_fragment', 'metalnessFactor = texel.r;'],
  normal: ['normal_fragment_maps',
    'normal = mw_bend(normal, texel.xy, -dFdx(vViewPosition), -dFdy(vViewPosition), dx, dy);'],
  emissive: ['emissivemap_fragment', 'totalEmissiveRadiance += texel.rgb * texel.a;'],
  occlusion: ['aomap_fragment', 'reflectedLight.indirectDiffuse *= texel.r;'],
};

/** @param {string} name @param {string | URL} folder */
async function fetched(name, folder) {
  const response = await fetch(new URL(name, new URL(folder, location.href)));
  if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
  return response;
}

/** Three's own loader takes no plain arrays. @param {ReturnType<typeof readKtx2>} file @param {Table} table */
function pageTexture(file, table) {
  const { pixelWidth: width, pixelHeight: height } = file;
  const mipmaps = file.levels.map(({ levelData: data }, level) => (
    { data, width: Math.max(width >> level, 1), height: Math.max(height >> level, 1) }));
  const format = /** @type {THREE.CompressedPixelFormat} */ (FORMATS[file.vkFormat]);
  const texture = file.layerCount > 0 ? new THREE.CompressedArrayTexture(mipmaps, width, height, file.layerCount, format)
    : new THREE.CompressedTexture(mipmaps, width, height, format);
  const nearest = table.sampler.shader_sampling === 'nearest';
  texture.magFilter = nearest ? THREE.NearestFilter : THREE.LinearFilter;
  texture.minFilter = nearest ? THREE.NearestMipmapLinearFilter : THREE.LinearMipmapLinearFilter;
  texture.wrapS = texture.wrapT = WRAPS[table.wrap];
  texture.colorSpace = SRGB_FORMATS.includes(file.vkFormat) ? THREE.SRGBColorSpace : THREE.NoColorSpace;
  texture.needsUpdate = true;
  return texture;
}

/** Loads an export; by default, the one beside this module. @param {string | URL} folder @returns {Promise<BlockSet>} */
export async function loadBlocks(folder = new URL('.', import.meta.url)) {
  /** @param {string} name */
  const ktx2 = async (name) => readKtx2(new Uint8Array(await (await fetched(name, folder)).arrayBuffer()));
  /** @type {Table} */
  const table = await (await fetched('blocks.json', folder)).json();
  const rows = await ktx2(table.lookup);
  const lookup = new THREE.DataTexture(new Float32Array(rows.levels[0].levelData.slice().buffer), rows.pixelWidth,
    rows.pixelHeight, THREE.RGBAFormat, THREE.FloatType);
  lookup.needsUpdate = true;
  const pages = await Promise.all(table.pages.map(async (page) => {
    /** @type {Record<string, THREE.Texture>} */
    const textures = {};
    for (const [role, { texture }] of Object.entries({ colour: page, ...page.maps })) {
      textures[role] = pageTexture(await ktx2(texture), table);
    }
    return textures;
  }));
  return { table, lookup, pages, code: await (await fetched('blocks.glsl', folder)).text() };
}

/** @param {Table} table @param {string} shape */
function geometryOf(table, shape) {
  const corners = Object.values(table.shapes[shape]).flatMap((face) => face.indices.map((index) => ({ face, index })));
  const geometry = new THREE.BufferGeometry();
  geometry.setAttribute('position',
    new THREE.Float32BufferAttribute(corners.flatMap(({ face, index }) => face.positions[index]), 3));
  geometry.setAttribute('blockCorner', new THREE.Float32BufferAttribute(corners.flatMap(({ face, index }) => {
    const [u, v] = face.uvs[index];
    return [u, table.uv_origin === 'top-left' ? v : 1 - v, face.number];
  }), 3));
  geometry.computeVertexNormals();
  return geometry;
}

/**
 * Makes one of three's materials read the block's cells.
 * @param {THREE.Material} material @param {BlockSet} set @param {Block} block @param {THREE.IUniform<number>} seconds
 */
function withCells(material, set, block, seconds) {
  const textures = set.pages[block.page];
  const mode = block.alpha_mode;
  const lit = material instanceof THREE.MeshStandardMaterial;
  const shared = `${set.code}\nvarying vec3 vPlace;\nflat varying vec4 vBounds;\nflat varying vec3 vTint;
    flat varying vec3 vAnchor;\n`;
  const sampler = textures.colour instanceof THREE.CompressedArrayTexture ? 'sampler2DArray' : 'sampler2D';
  const covers = material.alphaToCoverage;
  const alphaTest = mode === 'opaque' || mode === 'blend' ? ''
    : `if (base.a <= (blockSamples > 1.0 ? 0.0 : float(${set.table.alpha_cutoff}))) discard;`;
  const samples = { value: 1 };
  // Alpha to coverage does nothing without multisampling, so the shader must know what it draws to.
  material.onBeforeRender = (renderer) => {
    if (!covers) return;
    const gl = renderer.getContext();
    samples.value = (renderer.getRenderTarget()?.samples ?? gl.getParameter(gl.SAMPLES)) >= 4 ? 4 : 1;
  };
  const uses = Object.entries(MAP_USES).filter(([role]) => lit && role in textures);

  material.customProgramCacheKey = () => shared + mode + covers + uses.join();
  material.onBeforeCompile = (shader) => {
    Object.assign(shader.uniforms, { blockLookup: { value: set.lookup }, blockSeconds: seconds, blockSamples: samples });
    shader.vertexShader = `${shared}attribute vec3 blockCorner;\nattribute vec2 blockIndex;
      uniform sampler2D blockLookup;\nuniform float blockSeconds;\n` + shader.vertexShader.replace(
      '#include <begin_vertex>', `$&
      mw_lookup(blockLookup, blockIndex.x, blockCorner.z, blockCorner.xy, blockSeconds, vPlace, vBounds, vTint);
      vAnchor = instanceMatrix[3].xyz + 0.37 * normal;
      if (((int(blockIndex.y + 0.5) >> min(int(blockCorner.z + 0.5), 30)) & 1) != 0) transformed = vec3(0.0);`);
    let fragment = shader.fragmentShader.replace('#include <map_fragment>', `
      vec2 dx = dFdx(vPlace.xy), dy = dFdy(vPlace.xy);
      float noise = mw_noise(gl_FragCoord.xy, vAnchor);
      vec4 base = mw_colour(mw_read_dithered(colourPage, vPlace, vBounds, dx, dy, noise, blockSamples), vTint);
      ${alphaTest}
      diffuseColor *= vec4(base.rgb, ${mode === 'blend' ? 'base.a' : 'blockSamples > 1.0 ? base.a : 1.0'});`);
    for (const [role, [chunk, use]] of uses) {
      fragment = fragment.replace(`#include <${chunk}>`,
        `$&\n{ vec4 texel = mw_read_map(${role}Page, vPlace, vBounds, dx, dy); ${use} }`);
    }
    for (const role of ['colour', ...uses.map(([name]) => name)]) {
      shader.uniforms[`${role}Page`] = { value: textures[role] };
      fragment = `uniform ${sampler} ${role}Page;\n${fragment}`;
    }
    shader.fragmentShader = `${shared}uniform float blockSamples;\n${fragment}`;
  };
  return material;
}

/** @param {BlockSet} set @param {Block} block @param {boolean} lit @param {THREE.IUniform<number>} seconds */
function materialsOf(set, block, lit, seconds) {
  const mode = block.alpha_mode;
  const covers = mode === 'coverage' || (mode === 'cutout' && set.table.sampler.reads > 0);
  // The samples that a cut-out covers must stay opaque, or the page would show through the canvas.
  const options = covers ? {
    alphaToCoverage: true, blending: THREE.CustomBlending, blendSrc: THREE.OneFactor, blendDst: THREE.ZeroFactor,
    blendSrcAlpha: THREE.OneFactor, blendDstAlpha: THREE.OneMinusSrcAlphaFactor,
  } : { transparent: mode === 'blend', depthWrite: mode !== 'blend' };
  const material = lit ? new THREE.MeshStandardMaterial(options) : new THREE.MeshBasicMaterial(options);
  // A shadow map has no partial cover.
  const caster = mode === 'opaque' ? block : { ...block, alpha_mode: 'cutout' };
  return {
    material: withCells(material, set, block, seconds),
    customDepthMaterial: withCells(new THREE.MeshDepthMaterial(), set, caster, seconds),
    customDistanceMaterial: withCells(new THREE.MeshDistanceMaterial(), set, caster, seconds),
  };
}

/** The shape and the index of the variant that the editor shows there. @param {Look} look @param {THREE.Vector3} at */
function variantAt(look, at) {
  const weights = (look.variants ?? [{ weight: 1 }]).map(({ weight }) => weight);
  let draw = Math.imul(Math.round(at.x), 0x2C1B3C6D) + Math.imul(Math.round(at.y), 0x297A2D39)
    + Math.imul(Math.round(at.z), 0x1B873593);
  for (let round = 0; round < 2; round += 1) draw = Math.imul(draw ^ (draw >>> 16), 0x045D9F3B);
  draw = ((draw ^ (draw >>> 16)) >>> 0) % weights.reduce((sum, weight) => sum + weight);
  const number = weights.findIndex((weight) => (draw -= weight) < 0);
  return { shape: look.variants?.[number].shape ?? look.shape, index: look.variants?.[number].index ?? look.index + number };
}

/** @param {THREE.Vector3} at @param {number[]} step */
function placeKey(at, step = [0, 0, 0]) {
  return `${Math.round(at.x) + step[0]} ${Math.round(at.y) + step[1]} ${Math.round(at.z) + step[2]}`;
}

/** A bit for each step that passes the test. @param {number[][]} steps @param {(step: number[]) => unknown} test */
function maskOf(steps, test) {
  return steps.reduce((mask, step, bit) => mask | (test(step) ? 1 << bit : 0), 0);
}

/** Blocks by their IDs, as one InstancedMesh for each shape, page and alpha mode. */
export class BlockGrid extends THREE.Group {
  /** Set its `value` in each frame to play animations. */
  seconds = { value: 0 };
  /** @type {Instance[]} */
  #instances = [];
  /** @type {Map<string, Batch>} */
  #batches = new Map();
  /** @type {Map<string, Instance>} */
  #places = new Map();
  /** @type {Set<Instance>} */
  #changed = new Set();
  /** @type {Map<string, ReturnType<typeof materialsOf>>} */
  #materials = new Map();
  #set;
  #lit;
  #blocks;
  #reach;

  /** @param {BlockSet} set @param { {lit?: boolean} } options */
  constructor(set, { lit = true } = {}) {
    super();
    this.#set = set;
    this.#lit = lit;
    this.#blocks = new Map(set.table.blocks.map((block) => [block.id, block]));
    const steps = [...set.table.blocks.map((block) => block.joins), ...set.table.joined_sides ?? []]
      .flatMap((rule) => rule?.steps ?? []);
    // Where the blocks stand that a change can affect.
    this.#reach = [...new Map(steps.map((step) => [step.join(), step.map((part) => -part)])).values()];
    /** Each block's ID by its name. */
    this.ids = new Map(set.table.blocks.map((block) => [block.name, block.id]));
  }

  /**
   * Returns the instance's number. It shows after the next refresh; an ID that no block has shows nothing.
   * @param {THREE.Vector3Like} position
   */
  addInstance(position, id = 0, orientation = 0, hiddenFaces = 0, state = 0) {
    const instance = { position: new THREE.Vector3().copy(position), id, orientation, hiddenFaces, state, pieces: [] };
    this.#places.set(placeKey(instance.position), instance);
    this.#touch(instance);
    return this.#instances.push(instance) - 1;
  }

  /** False for an instance that does not exist. @param {number} number @param {number} id */
  setBlock(number, id, refreshNow = true, state = 0) {
    const instance = this.#instances[number];
    if (!instance) return false;
    if (instance.id !== id || instance.state !== state) Object.assign(instance, { id, state, hiddenFaces: 0 });
    this.#touch(instance);
    if (refreshNow) this.refresh();
    return true;
  }

  /** The number of the first state with those values, or -1. @param {number} id @param {Record<string, unknown>} values */
  stateOf(id, values) {
    return this.#blocks.get(id)?.states?.find((state) => Object.entries(values)
      .every(([name, value]) => state.values[name] === String(value)))?.state ?? -1;
  }

  /** The state that an instance shows, after joining. @param {number} number */
  getState(number) {
    return this.#instances[number] ? this.#joinedState(this.#instances[number])?.state ?? 0 : -1;
  }

  /** -1 for an instance that does not exist. @param {number} number */
  getBlock(number) {
    return this.#instances[number]?.id ?? -1;
  }

  /** Shows, at once, all that has changed. */
  refresh() {
    /** @type {Set<Batch>} */
    const batches = new Set();
    for (const instance of this.#changed) {
      const old = instance.pieces;
      instance.pieces = this.#piecesOf(instance);
      for (const piece of old) piece.batch.members.delete(piece);
      for (const piece of instance.pieces) piece.batch.members.add(piece);
      for (const piece of [...old, ...instance.pieces]) batches.add(piece.batch);
    }
    this.#changed.clear();
    for (const batch of batches) this.#fill(batch);
  }

  /** @param {Instance} instance */
  #touch(instance) {
    this.#changed.add(instance);
    for (const step of this.#reach) this.#changed.add(this.#places.get(placeKey(instance.position, step)) ?? instance);
  }

  /** @param {Instance} instance @param {number[]} step */
  #blockBeside(instance, step) {
    return this.#blocks.get(this.#places.get(placeKey(instance.position, step))?.id ?? -1);
  }

  /** A block that is turned keeps the state that it was given. @param {Instance} instance */
  #joinedState(instance) {
    const block = this.#blocks.get(instance.id);
    const given = block?.states?.find(({ state }) => state === instance.state) ?? block?.states?.[0];
    const joins = block?.joins;
    if (!joins || instance.orientation !== 0) return given;
    const mask = maskOf(joins.steps, (step) => {
      const other = this.#blockBeside(instance, step);
      return other === block || (joins.solid && other?.solid) || (joins.group && joins.group === other?.joins?.group);
    });
    return block.states?.find(({ join }) => join?.[0] === given?.join?.[0] && join?.[1] === mask) ?? given;
  }

  /** @param {Instance} instance @returns {Piece[]} */
  #piecesOf(instance) {
    const block = this.#blocks.get(instance.id);
    if (!block) return [];
    const state = this.#joinedState(instance);
    const { shape, index } = variantAt(state ?? block, instance.position);
    const hiddenFaces = (state?.state ?? 0) === instance.state ? instance.hiddenFaces : 0;
    const tiles = block.joined_tiles;
    if (!tiles || instance.orientation !== 0 || shape !== 'cube') {
      return [{ instance, batch: this.#batchFor(block, shape), index, hiddenFaces }];
    }
    const isSame = (/** @type {number[]} */ step) => this.#blockBeside(instance, step) === block;
    return (this.#set.table.joined_sides ?? []).filter((side, face) => !isSame(side.normal) && !(hiddenFaces >> face & 1))
      .map((side) => ({
        instance, batch: this.#batchFor(block, side.shape), hiddenFaces: 0,
        index: tiles.index + tiles.tile_for[maskOf(side.steps, isSame)],
      }));
  }

  /** @param {Block} block @param {string} shape */
  #batchFor(block, shape) {
    const key = `${block.page} ${block.alpha_mode}`;
    const materials = this.#materials.get(key) ?? materialsOf(this.#set, block, this.#lit, this.seconds);
    const batch = this.#batches.get(`${shape} ${key}`) ?? { shape, members: new Set(), materials };
    this.#materials.set(key, materials);
    this.#batches.set(`${shape} ${key}`, batch);
    return batch;
  }

  /** @param {Batch} batch */
  #fill(batch) {
    if (!batch.mesh || batch.mesh.instanceMatrix.count < batch.members.size) {
      batch.mesh?.removeFromParent().geometry.dispose();
      batch.mesh?.dispose();
      const room = 2 * batch.members.size + 1;
      const geometry = geometryOf(this.#set.table, batch.shape);
      geometry.setAttribute('blockIndex', new THREE.InstancedBufferAttribute(new Float32Array(2 * room), 2));
      batch.mesh = new THREE.InstancedMesh(geometry, undefined, room);
      Object.assign(batch.mesh, batch.materials, { castShadow: true, receiveShadow: true });
      this.add(batch.mesh);
    }
    const { mesh } = batch;
    const indices = mesh.geometry.getAttribute('blockIndex');
    const [turn, matrix] = [new THREE.Matrix3(), new THREE.Matrix4()];
    mesh.count = 0;
    for (const { instance: { position, orientation }, index, hiddenFaces } of batch.members) {
      matrix.setFromMatrix3(turn.fromArray(this.#set.table.orientations[orientation])).setPosition(position);
      mesh.setMatrixAt(mesh.count, matrix);
      indices.setXY(mesh.count, index, hiddenFaces);
      mesh.count += 1;
    }
    mesh.instanceMatrix.needsUpdate = indices.needsUpdate = true;
    mesh.computeBoundingSphere();
  }
}
