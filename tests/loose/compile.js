// Compiles the built package to ES5 as Creator's script compiler does in its loose mode.

import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { transformFileSync } from '@babel/core';

const OPTIONS = {
  presets: [['@babel/preset-env', { loose: true, modules: false, targets: { ie: '11' } }]],
  babelrc: false,
  configFile: false,
  compact: false,
};

export function setup() {
  rmSync('build/loose', { recursive: true, force: true });
  mkdirSync('build/loose');
  for (const file of readdirSync('dist').filter((name) => /^[\w-]+\.js$/.test(name))) {
    writeFileSync(`build/loose/${file}`, transformFileSync(`dist/${file}`, OPTIONS).code);
  }
}
