// Fetching a bundle's files.

export class Folder {
  constructor(url) {
    this.url = new URL(url, globalThis.location?.href);
    if (!this.url.pathname.endsWith("/")) this.url.pathname += "/";
  }

  async fetch(path) {
    const url = new URL(path.split("/").map(encodeURIComponent).join("/"), this.url);
    const response = await fetch(url);
    // Development servers answer for a missing file with their front page.
    if (response.ok && !response.headers.get("content-type")?.includes("html")) return response;
    throw new Error(`${url} is missing. Is this a bundle that was built with --engine three?`);
  }

  async bytes(path) {
    return (await this.fetch(path)).arrayBuffer();
  }

  /** A GLB, of which the last `spare` bytes need not arrive. */
  async glb(path, spare) {
    if (!spare) return this.bytes(path);
    const reader = (await this.fetch(path)).body.getReader();
    const pieces = [];
    const joined = () => new Blob(pieces).arrayBuffer();
    for (let length = 0, wanted = Infinity; length < wanted;) {
      const { value } = await reader.read();
      if (!value) throw new Error(`${path} is cut short.`);
      pieces.push(value);
      length += value.length;
      if (wanted === Infinity && length >= 12)
        wanted = new DataView(await joined()).getUint32(8, true) - spare;
    }
    await reader.cancel();
    return joined();
  }
}

/** The value that `map` has for `key`, made on first use. A promise that fails is forgotten. */
export function once(map, key, make) {
  if (!map.has(key)) {
    map.set(key, make());
    map.get(key).catch?.(() => map.delete(key));
  }
  return map.get(key);
}
