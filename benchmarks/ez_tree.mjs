// Generates a preset of ez-tree for each seed read from stdin, and prints its triangles.
import { createInterface } from "node:readline";

// It asks for its images as it loads. They play no part in the geometry.
globalThis.document = { createElementNS: () => ({ addEventListener() {} }) };
const { Tree } = await import("@dgreenheck/ez-tree");

const tree = new Tree();
tree.loadPreset(process.argv[2]);
for await (const seed of createInterface({ input: process.stdin })) {
  tree.options.seed = Number(seed);
  tree.generate();
  console.log(tree.triangleCount);
}
