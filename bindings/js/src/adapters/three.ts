// Levels, their art and live volumes as objects of three, in metres with y up.
export { type ArtOptions, loadPictures, type Picture, type Pictures } from "./art.js";
export { ArtView } from "./three_art.js";
export { loadTextures, MeshView, type Textures } from "./three_mesh.js";
export { VolumeView, type VolumeViewOptions } from "./three_volume.js";
