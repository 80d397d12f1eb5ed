// Rewrites what tsc emits into declarations that Creator's TypeScript 4.1 can read.

const NAMED_LIST = /^(import|export) \{([^}]*)\}( from '[^']+')?;$/gm;

/** `{ type A, B }` needs 4.5, so it becomes two statements. */
function splitTypeNames(statement: string, keyword: string, list: string, source = ''): string {
  const names = list.split(',').map((name) => name.trim());
  const types = names.filter((name) => name.startsWith('type '));
  if (!types.length) return statement;
  const values = names.filter((name) => name && !types.includes(name));
  const typeNames = types.map((name) => name.slice('type '.length));
  const ofTypes = `${keyword} type { ${typeNames.join(', ')} }${source};`;
  return values.length ? `${keyword} { ${values.join(', ')} }${source};\n${ofTypes}` : ofTypes;
}

export function lowerDeclarations(text: string): string {
  return text
    .replace(/((?:from |import\(?) ?['"]\.[^'"]*)\.ts(?=['"])/g, '$1.js')
    .replace(/^export type \*/gm, 'export *')
    .replace(/\b(\w+\d+Array|DataView)<ArrayBuffer(Like)?>/g, '$1')
    .replace(NAMED_LIST, splitTypeNames);
}
