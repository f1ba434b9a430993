// Where a level and the files that it refers to come from: a disk, a server, or the caller's hands.
import { GroundworkError } from "./error.js";
import { type BytesInput, toBytes } from "./marshal.js";
import { isNode } from "./node/system.js";

/** A URL, or in Node a path; a `File` or `Blob`; or the bytes themselves. */
export type Source = string | URL | Blob | ArrayBufferView | ArrayBuffer;

/** A string here is the file's text. */
export type FileContent = BytesInput | Blob;

/** The files beside a source: by their paths, as a `FileList`, or through a function. */
export type Files =
  | Iterable<File>
  | ReadonlyMap<string, FileContent>
  | Readonly<Record<string, FileContent>>
  | ((path: string) => Promise<FileContent | null | undefined> | FileContent | null | undefined);

export interface SourceOptions {
  /** The source's path: what messages call it, and where among `files` it lies. */
  name?: string | undefined;
  /** Where to find the tilesets, materials and pictures, in place of the server or the disk. */
  files?: Files | undefined;
  signal?: AbortSignal | undefined;
  /** Is told of each file that is read, or looked for in vain; perhaps more than once. */
  onOpen?: ((path: string) => void) | undefined;
}

/** Files by their paths. Null says that there is no such file or folder. */
export interface Folder {
  read(path: string, signal?: AbortSignal): Promise<Uint8Array | null>;
  list?(path: string): string[] | null;
}

export interface Located {
  path: string;
  /** Null for the disk, which the library reads for itself. */
  folder: Folder | null;
  url: string;
}

async function bytesOf(content: FileContent): Promise<Uint8Array> {
  return content instanceof Blob ? new Uint8Array(await content.arrayBuffer()) : toBytes(content);
}

function partsOf(path: string): string[] {
  const parts: string[] = [];
  for (const part of path.normalize().split(/[/\\]/)) {
    if (part === ".." && parts.length > 0 && parts.at(-1) !== "..") parts.pop();
    else if (part !== "." && part !== "") parts.push(part);
  }
  return parts;
}

function pathOfFile(file: File): string {
  return file.webkitRelativePath || file.name;
}

/** A file that was given with no folder, as dropped ones are, stands for any of its name. */
export function folderOfFiles(files: Files): Folder {
  if (typeof files === "function") {
    return {
      async read(path) {
        const content = await files(path);
        return content == null ? null : bytesOf(content);
      },
    };
  }
  const items: Iterable<File | [string, FileContent]> =
    Symbol.iterator in files ? files : Object.entries(files);
  const pairs = Array.from(items, (item) =>
    Array.isArray(item) ? item : ([pathOfFile(item), item] as const),
  );
  const contents = new Map(pairs.map(([path, content]) => [partsOf(path).join("/"), content]));
  return {
    async read(path) {
      const parts = partsOf(path);
      const content = contents.get(parts.join("/")) ?? contents.get(parts.at(-1) ?? "");
      return content === undefined ? null : bytesOf(content);
    },
    list(path) {
      const prefix = partsOf(path)
        .map((part) => `${part}/`)
        .join("");
      const inside = [...contents.keys()].filter((key) => key.startsWith(prefix));
      const names = new Set(inside.map((key) => key.slice(prefix.length).replace(/\/.*/s, "")));
      return names.size > 0 ? [...names] : null;
    },
  };
}

export async function fetchBytes(
  url: URL | string,
  signal?: AbortSignal,
): Promise<Uint8Array | null> {
  const fail = (cause: string) =>
    new GroundworkError("file_error", `${String(url)}: error: cannot fetch the file: ${cause}`);
  const response = await fetch(url, { signal }).catch((error: unknown) => {
    signal?.throwIfAborted();
    throw fail(`${String(error)}; check the address, and that the server lets this page read it`);
  });
  // Of a file that is not there, object stores say 403, and development servers give their page.
  const isPage = response.headers.get("content-type")?.startsWith("text/html");
  if ([403, 404, 410].includes(response.status) || (response.ok && isPage)) return null;
  if (!response.ok) throw fail(`the server answered ${response.status}; try again later`);
  return new Uint8Array(await response.arrayBuffer());
}

function pathOfUrl(url: URL): string {
  if (!url.pathname.startsWith("/")) return "level";
  return url.pathname.replace(/(%[0-9a-f]{2})+/gi, (escapes) => {
    const bytes = escapes.slice(1).split("%");
    return new TextDecoder().decode(Uint8Array.from(bytes, (digits) => parseInt(digits, 16)));
  });
}

/** Every path stays on the source's own server, whatever a file names. */
export function folderOfUrl(url: URL): Folder {
  return {
    async read(path, signal) {
      if (path === pathOfUrl(url)) return fetchBytes(url, signal);
      if (!url.pathname.startsWith("/")) return null;
      const escaped = path.split("/").filter(Boolean).map(encodeURIComponent).join("/");
      return fetchBytes(new URL(path.startsWith("/") ? `/${escaped}` : escaped, url), signal);
    },
  };
}

function withSource(path: string, read: Folder["read"], others: Folder | undefined): Folder {
  return {
    read: async (wanted, signal) =>
      wanted === path ? read(path, signal) : (others?.read(wanted, signal) ?? null),
    list: (wanted) => others?.list?.(wanted) ?? null,
  };
}

export function locate(source: Source, { name, files }: SourceOptions): Located {
  const given = files && folderOfFiles(files);
  if (typeof source !== "string" && !(source instanceof URL)) {
    if (!(source instanceof Blob || source instanceof ArrayBuffer || ArrayBuffer.isView(source))) {
      throw new TypeError("a source is a URL, a path, a File or bytes");
    }
    const path = name ?? ("name" in source ? pathOfFile(source as File) : "level");
    return { path, folder: withSource(path, () => bytesOf(source), given), url: "" };
  }
  const isUrl = /^(https?|blob|data|file):/i.test(String(source));
  if (!isUrl && (given || isNode)) return { path: String(source), folder: given ?? null, url: "" };
  const url = new URL(source, typeof location === "undefined" ? undefined : location.href);
  if (isNode && url.protocol === "file:") {
    return locate(process.getBuiltinModule("node:url").fileURLToPath(url), { files });
  }
  const path = (given && name) ?? pathOfUrl(url);
  const folder = given
    ? withSource(path, (_, signal) => fetchBytes(url, signal), given)
    : folderOfUrl(url);
  return { path, folder, url: url.href };
}
