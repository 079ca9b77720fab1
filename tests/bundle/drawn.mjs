// Prints what a GLB draws, whatever its buffer layout: an entry for each primitive of each node.
import { NodeIO } from "@gltf-transform/core";
import { ALL_EXTENSIONS } from "@gltf-transform/extensions";
import { MeshoptDecoder } from "meshoptimizer";

await MeshoptDecoder.ready;
const io = new NodeIO()
  .registerExtensions(ALL_EXTENSIONS)
  .registerDependencies({ "meshopt.decoder": MeshoptDecoder });

const rows = (accessor) =>
  Array.from({ length: accessor.getCount() }, (_, index) => accessor.getElement(index, []));
const columns = (owner) =>
  Object.fromEntries(owner.listSemantics().map((key) => [key, rows(owner.getAttribute(key))]));

const root = (await io.read(process.argv[2])).getRoot();
const primitives = root.listNodes().flatMap((node) => {
  const instancing = node.getExtension("EXT_mesh_gpu_instancing");
  return (node.getMesh()?.listPrimitives() ?? []).map((primitive) => ({
    matrix: node.getWorldMatrix(),
    instances: instancing ? columns(instancing) : {},
    attributes: columns(primitive),
    indices: rows(primitive.getIndices()).flat(),
    extras: primitive.getMaterial().getExtras(),
    material: primitive.getMaterial().getName(),
  }));
});
const parts = root.listNodes().flatMap((node) => node.getExtras().assetgen?.part ?? []);
console.log(JSON.stringify({ primitives, parts, scene: root.listScenes()[0].getExtras() }));
