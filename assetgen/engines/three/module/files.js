// Fetching a bundle's files.

import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

export async function loaderFor(isCompact) {
  if (!isCompact) return new GLTFLoader();
  const { MeshoptDecoder } = await import("three/addons/libs/meshopt_decoder.module.js");
  return new GLTFLoader().setMeshoptDecoder(MeshoptDecoder);
}

export class Folder {
  constructor(url) {
    this.url = new URL(url, globalThis.location?.href);
    if (!this.url.pathname.endsWith("/")) this.url.pathname += "/";
  }

  /** What `decode` makes of a file's response. Every error names the file. */
  async read(path, decode) {
    const url = this.#urlOf(path);
    const response = await fetch(url).catch((cause) => {
      throw new Error(`${url} could not be fetched. Is the server running?`, { cause });
    });
    // Development servers answer for a missing file with their front page.
    const isPage = response.headers.get("content-type")?.includes("html");
    if (response.ok && !isPage) return decode(response).catch(this.blame(path));
    if (!response.ok && response.status !== 404) {
      throw new Error(`The server answered ${response.status} for ${url}.`);
    }
    const advice =
      path === "three.json"
        ? "Is this a bundle that was built with --engine three?"
        : "Copy the whole bundle, or build it again.";
    throw new Error(`${url} is missing. ${advice}`);
  }

  /** A handler for an error in decoding the file. */
  blame(path) {
    return (cause) => {
      throw new Error(`${this.#urlOf(path)} is damaged: ${cause.message}`, { cause });
    };
  }

  bytes(path) {
    return this.read(path, (response) => response.arrayBuffer());
  }

  /** A GLB, of which the last `spare` bytes need not arrive. */
  glb(path, spare) {
    return this.read(path, async (response) => {
      const bytes = await (spare ? allBut(spare, response.body.getReader()) : response.arrayBuffer());
      if (bytes.byteLength < 12 || bytes.byteLength < statedLength(bytes) - (spare ?? 0)) {
        throw new Error("it is cut short, or is not a GLB.");
      }
      return bytes;
    });
  }

  #urlOf(path) {
    return new URL(path.split("/").map(encodeURIComponent).join("/"), this.url);
  }
}

const statedLength = (glb) => new DataView(glb).getUint32(8, true);

async function allBut(spare, reader) {
  const pieces = [];
  const joined = () => new Blob(pieces).arrayBuffer();
  for (let length = 0, wanted = Infinity; length < wanted;) {
    const { value } = await reader.read();
    if (!value) break;
    pieces.push(value);
    length += value.length;
    if (wanted === Infinity && length >= 12) wanted = statedLength(await joined()) - spare;
  }
  await reader.cancel();
  return joined();
}

/** The value that `map` has for `key`, made on first use. A promise that fails is forgotten. */
export function once(map, key, make) {
  if (!map.has(key)) {
    map.set(key, make());
    map.get(key).catch?.(() => map.delete(key));
  }
  return map.get(key);
}
