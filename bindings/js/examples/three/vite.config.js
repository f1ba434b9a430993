// The project's own examples are served beside the page.
export default { publicDir: "../../../../examples/biomes" };
