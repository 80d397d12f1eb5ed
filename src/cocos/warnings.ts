/** Says each thing once, since a mistake in a game tends to be made on every frame. */
export function createWarner(): (message: string) => void {
  const said = new Set<string>();
  return (message) => {
    if (said.has(message)) return;
    said.add(message);
    console.warn(`tickwork: ${message}`);
  };
}
