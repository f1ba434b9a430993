// The repository's examples, which the build copies beside the page.
import { nameOf, type Project, stemOf } from "./project.ts";

export interface Example extends Project {
  name: string;
  source: string;
  /** The kind of file that it is. */
  kind: string;
  thumbnail: string;
}

const URLS = import.meta.glob<string>(
  ["../../../../examples/{levels,biomes,stamps}/**", "!**/*.py"],
  {
    query: "?url",
    import: "default",
    eager: true,
  },
);
const THUMBNAILS = import.meta.glob<string>("../../thumbnails/*.png", {
  import: "default",
  eager: true,
});
const KINDS = Object.entries({
  SVG: /levels\/[^/]*\.svg$/,
  Tiled: /levels\/[^/]*\.tmx$/,
  LDtk: /levels\/[^/]*\.ldtk$/,
  Aseprite: /levels\/[^/]*\.aseprite$/,
  PNG: /levels\/[^/]*(?<!-tiles)\.png$/,
  Voxels: /(biomes|stamps)\/[^/]*\.json$/,
});

async function fetchFile(url: string): Promise<Blob> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`cannot fetch the example: ${response.status}`);
  return response.blob();
}

/** An example's own files start with its name. It may use the models of any folder. */
function exampleAt(path: string, kind: string): Example {
  const [source, name] = [nameOf(path), stemOf(path)];
  const folder = path.slice(0, -source.length);
  const own = Object.entries(URLS).filter(
    ([other]) => other.startsWith(folder + name) || /\/models\/|\.vox$/.test(other),
  );
  const relative = (other: string) => other.replace(folder, "").replace(/.*\/examples/, "..");
  const fetchAll = () =>
    own.map(async ([other, url]) => [relative(other), await fetchFile(url)] as const);
  const thumbnail = THUMBNAILS[`../../thumbnails/${name}.png`] ?? "";
  return {
    name,
    source,
    kind,
    thumbnail,
    read: async () => new Map(await Promise.all(fetchAll())),
  };
}

export const EXAMPLES = KINDS.flatMap(([kind, pattern]) =>
  Object.keys(URLS).flatMap((path) => (pattern.test(path) ? exampleAt(path, kind) : [])),
);
