import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

export default defineConfig(
  { ignores: ["**/dist", "src/generated"] },
  js.configs.recommended,
  typescript.configs.recommended,
  // TypeScript checks the names in JavaScript files too.
  { rules: { "no-undef": "off" } },
  {
    files: ["src/**/*.ts"],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
  },
);
