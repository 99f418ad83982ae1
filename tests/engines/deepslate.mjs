// Prints deepslate's quads for each state of a block table: `node deepslate.mjs blocks.json PACK BASE...`.
// A state that needs a model which no pack has gets null.
import fs from 'node:fs';
import path from 'node:path';
import { BlockDefinition, BlockModel } from 'deepslate';

const [table, ...packs] = process.argv.slice(2);
const files = new Map();
for (const pack of packs) {
  for (const file of fs.readdirSync(pack, { recursive: true })) {
    const [, space, kind, rest] = file.match(/assets\/([^/]+)\/(models|blockstates)\/(.+)\.json$/) ?? [];
    const key = kind === 'models' ? `${space}:${rest}` : pack === packs[0] && rest;
    if (kind && !files.has(key)) files.set(key, path.join(pack, file));
  }
}

// deepslate takes conditions only as text.
const asText = (key, value) => (key === 'when' ? JSON.parse(JSON.stringify(value, (_, part) => (
  typeof part === 'object' ? part : String(part)))) : value);

const textures = [];
const atlas = {
  getTextureUV(id) {
    textures.push(id.path.replace(/^block\//, ''));
    return [0, 0, 1, 1];
  },
};
const models = {
  getBlockModel(id) {
    const isEmpty = /^minecraft:block\/(thin_)?block$/.test(id);
    if (!isEmpty && !files.has(String(id))) throw new RangeError(id);
    const json = isEmpty ? {} : JSON.parse(fs.readFileSync(files.get(String(id))));
    // It differs from the game in the UVs that a top and a bottom have by default, and rescales by 45° whatever the angle.
    for (const { from, to, faces, rotation } of json.elements ?? []) {
      if (faces?.up) faces.up.uv ??= [from[0], from[2], to[0], to[2]];
      if (faces?.down) faces.down.uv ??= [from[0], 16 - to[2], to[0], 16 - from[2]];
      if (rotation?.rescale && Math.abs(rotation.angle) !== 45) throw new RangeError(id);
    }
    const model = BlockModel.fromJson(json);
    model.flatten(models);
    return model;
  },
};

function quadsOf(definition, values) {
  textures.length = 0;
  try {
    return definition.getMesh(undefined, values, atlas, models, {}).quads.map((quad, number) => (
      [textures[number], quad.vertices().map(({ pos, texture }) => [pos.x, pos.y, pos.z, ...texture])]));
  } catch (error) {
    if (error instanceof RangeError) return null;
    throw error;
  }
}

const result = {};
for (const block of JSON.parse(fs.readFileSync(table)).blocks.filter(({ name }) => files.has(name))) {
  const definition = BlockDefinition.fromJson(JSON.parse(fs.readFileSync(files.get(block.name)), asText));
  result[block.name] = (block.states ?? [{ values: {} }]).map(({ values }) => quadsOf(definition, values));
}
console.log(JSON.stringify(result));
