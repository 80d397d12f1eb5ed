// Short names for the members that users never see, which keeps the bundle under its size limit.

import { readFileSync } from 'node:fs';
import binaryen from 'binaryen';
import ts from 'typescript';

const INTERNAL = [
  'registry',
  'closures',
  'target-index',
  'dispatcher',
  'core/timeline',
  'core/engine',
];
const PUBLIC = ['scheduler', 'batch', 'types'];
/** Single words are left alone, as the language and the engines use so many of them. */
const SAFE_TO_SHORTEN = /^([a-z]+[A-Z]\w*|timeline|registry|closures|mailbox|handle)$/;

/** The names of the members that a source file declares, and whether each is private. */
function membersOf(file: string): { name: string; isPrivate: boolean }[] {
  const text = readFileSync(`src/${file}.ts`, 'utf8');
  const members: { name: string; isPrivate: boolean }[] = [];
  const visit = (node: ts.Node): void => {
    const isMember =
      ts.isClassElement(node) ||
      ts.isTypeElement(node) ||
      ts.isParameterPropertyDeclaration(node, node.parent);
    if (isMember && node.name && ts.isIdentifier(node.name)) {
      const isPrivate = !!(ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Private);
      members.push({ name: node.name.text, isPrivate });
    }
    node.forEachChild(visit);
  };
  ts.createSourceFile(file, text, ts.ScriptTarget.Latest, true).forEachChild(visit);
  return members;
}

/** Each starts with `$`, to stay clear of the fields of a subclass. */
export function chooseShortNames(wasm: Buffer<ArrayBuffer>): Record<string, string> {
  const outer = PUBLIC.flatMap(membersOf);
  const kept = new Set(outer.filter((member) => !member.isPrivate).map(({ name }) => name));
  const hidden = [
    ...WebAssembly.Module.exports(new WebAssembly.Module(wasm)),
    ...INTERNAL.flatMap(membersOf),
    ...outer,
  ]
    .map(({ name }) => name)
    .filter((name) => SAFE_TO_SHORTEN.test(name) && !kept.has(name));
  return Object.fromEntries(
    [...new Set(hidden)].map((name, index) => [name, `$${index.toString(36)}`]),
  );
}

export function renameExports(wasm: Uint8Array, names: Record<string, string>): Buffer {
  const module = binaryen.readBinary(wasm);
  module.setFeatures(
    binaryen.Features.SIMD128 | binaryen.Features.BulkMemory | binaryen.Features.BulkMemoryOpt,
  );
  for (const [name, short] of Object.entries(names)) {
    const exported = module.getExport(name);
    if (!exported) continue;
    module.addFunctionExport(binaryen.getExportInfo(exported).value, short);
    module.removeExport(name);
  }
  return Buffer.from(module.emitBinary());
}
