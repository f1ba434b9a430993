import { defineConfig } from "vite";

/** The browser itself then refuses to send a file elsewhere, or to run a script that one holds. */
const POLICY =
  "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self' data:; " +
  "object-src 'none'; base-uri 'none'; form-action 'none'";

export default defineConfig({
  base: "./",
  build: {
    outDir: "../../build/playground",
    emptyOutDir: true,
    assetsInlineLimit: 0,
    // Rapier carries its WebAssembly inside its script.
    chunkSizeWarningLimit: 5500,
    reportCompressedSize: false,
  },
  worker: { format: "es" },
  server: { fs: { allow: ["../.."] } },
  plugins: [
    {
      name: "content-security-policy",
      apply: "build",
      transformIndexHtml: () => [
        { tag: "meta", attrs: { "http-equiv": "Content-Security-Policy", content: POLICY } },
      ],
    },
  ],
});
