// A level's source with the files beside it: dropped, chosen, or in a folder that can be watched.

export type Files = Map<string, Blob>;

export interface Project {
  /** The files as they are now, by their paths. */
  read(): Promise<Files>;
  /** Where saves can be seen: a text that changes whenever that file does. */
  stamp?: (path: string) => Promise<string>;
}

const MOST_FILES = 20_000;

/** The likelier a kind of file is to be the level and not a part of one, the earlier it is here. */
const SOURCE_PATTERNS = [
  /\.(world|ldtk)$/i,
  /\.(tmx|tmj)$/i,
  /\.svgz?$/i,
  /(?<!materials)\.json$|\.gwv$/i,
  /\.(aseprite|ase)$/i,
  /\.png$/i,
];

export function isNamedLikeSource(path: string): boolean {
  return SOURCE_PATTERNS.some((pattern) => pattern.test(path));
}

/** The paths that may be levels, the likeliest first. If no name tells, the content will. */
export function sourcesAmong(files: Files): string[] {
  const depth = (path: string) => path.split("/").length;
  const paths = [...files.keys()].sort((a, b) => depth(a) - depth(b) || a.localeCompare(b));
  const sources = SOURCE_PATTERNS.flatMap((pattern) => paths.filter((path) => pattern.test(path)));
  return sources.length > 0 ? sources : paths;
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

export function stemOf(path: string): string {
  return nameOf(path).replace(/\.[^.]*$/, "");
}

export function projectOfFiles(files: Iterable<File>): Project {
  const pairs = Array.from(files, (file) => [file.webkitRelativePath || file.name, file] as const);
  return { read: () => Promise.resolve(new Map(pairs)) };
}

/** The first project's files, with the second's added or put in their place. */
export function joinProjects(first: Project, second: Project): Project {
  const stamp = async (path: string) =>
    [await first.stamp?.(path), await second.stamp?.(path)].join();
  return {
    read: async () => new Map([...(await first.read()), ...(await second.read())]),
    stamp: (first.stamp ?? second.stamp) ? stamp : undefined,
  };
}

function isSkipped(name: string): boolean {
  return name.startsWith(".") || name === "node_modules";
}

function add(files: Files, path: string, file: File): void {
  if (files.set(path, file).size > MOST_FILES) {
    throw new Error(`the folder has over ${MOST_FILES} files; choose the one that has the level`);
  }
}

async function readHandle(handle: FileSystemHandle, path: string, files: Files): Promise<void> {
  if (handle instanceof FileSystemDirectoryHandle) {
    for await (const [name, child] of handle.entries()) {
      if (!isSkipped(name)) await readHandle(child, `${path}/${name}`, files);
    }
  } else if (handle instanceof FileSystemFileHandle) {
    // An editor's temporary file may be gone by now.
    const file = await handle.getFile().catch(() => null);
    if (file) add(files, path, file);
  }
}

async function fileAt(roots: FileSystemHandle[], path: string): Promise<File | undefined> {
  // A URL resolves the path's dots.
  const url = new URL(path.split("/").map(encodeURIComponent).join("/"), "file:///");
  const [first, ...rest] = url.pathname.slice(1).split("/").map(decodeURIComponent);
  let handle = roots.find(({ name }) => name === first);
  for (const [i, name] of rest.entries()) {
    if (!(handle instanceof FileSystemDirectoryHandle)) break;
    handle = await (i < rest.length - 1
      ? handle.getDirectoryHandle(name)
      : handle.getFileHandle(name));
  }
  handle ??= roots.find(({ name }) => name === nameOf(path));
  return handle instanceof FileSystemFileHandle ? handle.getFile() : undefined;
}

export function projectOfHandles(roots: FileSystemHandle[]): Project {
  return {
    async read() {
      const files: Files = new Map();
      for (const root of roots) await readHandle(root, root.name, files);
      return files;
    },
    async stamp(path) {
      const file = await fileAt(roots, path).catch(() => undefined);
      return file ? `${file.lastModified}:${file.size}` : "";
    },
  };
}

async function readEntry(entry: FileSystemEntry, files: Files): Promise<void> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => {
      (entry as FileSystemFileEntry).file(resolve, reject);
    });
    add(files, entry.fullPath.slice(1), file);
    return;
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => {
      reader.readEntries(resolve, reject);
    });
    if (batch.length === 0) return;
    for (const child of batch) if (!isSkipped(child.name)) await readEntry(child, files);
  }
}

/** Handles can be watched, and entries can at least be folders. Call it within the drop's event. */
export async function projectOfDrop(transfer: DataTransfer): Promise<Project> {
  const items = [...transfer.items].filter(({ kind }) => kind === "file");
  const plain = projectOfFiles(transfer.files);
  const entries = items.map((item) => item.webkitGetAsEntry());
  const handles = await Promise.all(
    items.map(async (item) => item.getAsFileSystemHandle?.().catch(() => null)),
  );
  if (handles.every((handle) => handle != null)) return projectOfHandles(handles);
  if (!entries.every((entry) => entry !== null)) return plain;
  const files: Files = new Map();
  for (const entry of entries) await readEntry(entry, files);
  return { read: () => Promise.resolve(files) };
}
