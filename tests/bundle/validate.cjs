// Prints the Khronos validator's report for each GLB file named.
const { readFileSync } = require("node:fs");
const { validateBytes } = require("gltf-validator");

const reports = process.argv.slice(2).map((file) => validateBytes(new Uint8Array(readFileSync(file))));
Promise.all(reports).then((done) => console.log(JSON.stringify(done)));
