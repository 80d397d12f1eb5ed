// Writes the core's exports as a type, and as functions that explain a trap before they throw it.
//
// The module has no imports, so it can only trap when memory runs out. Each export gets a function
// of its own, with its own arguments, so that engines can inline it and still call the core directly.

const DECLARATION = /^export declare function (\w+)\((.*)\): (.*);$/gm;

/** `declarations` are asc's. Only the functions that `module` exports are kept. */
export function guardExports(declarations: string, module: Buffer): string {
  const exported = WebAssembly.Module.exports(new WebAssembly.Module(new Uint8Array(module)));
  const functions = [...declarations.matchAll(DECLARATION)]
    .filter(([, name]) => exported.some((each) => each.name === name))
    .map(([, name, parameters, result]) => ({
      name,
      // The facade calls the raw exports, so to it a record is its address.
      parameters: (parameters.match(/\w+(?=:)/g) ?? []).map((each) => `_${each}`),
      result: result === 'void' ? result : 'number',
    }));
  const members = functions.map(
    ({ name, parameters, result }) =>
      `  ${name}(${parameters.map((each) => `${each}: number`).join(', ')}): ${result};`,
  );
  const guards = functions.map(
    ({ name, parameters }) =>
      `    ${name}(${parameters}) { try { return ${name}(${parameters}); } catch (error) { throw explain(error); } },`,
  );
  return `export interface Core {
${members.join('\n')}
}

export function guard(core: Core, explain: (error: unknown) => unknown): Core {
  const { ${functions.map(({ name }) => name).join(', ')} } = core;
  return {
${guards.join('\n')}
  };
}
`;
}
