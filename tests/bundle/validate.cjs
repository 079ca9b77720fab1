// Prints the Khronos validator's report for each GLB file named.
const { readFileSync } = require("node:fs");
const { dirname, join } = require("node:path");
const { validateBytes } = require("gltf-validator");

const bytes = (file) => new Uint8Array(readFileSync(file));
const reports = process.argv.slice(2).map((file) =>
  validateBytes(bytes(file), {
    externalResourceFunction: async (uri) => bytes(join(dirname(file), decodeURIComponent(uri))),
  }),
);
Promise.all(reports).then((done) => console.log(JSON.stringify(done)));
