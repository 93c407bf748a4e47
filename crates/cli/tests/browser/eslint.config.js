// Lints the page and its tests. Paths are relative to the crate, from where `npm run lint` calls ESLint.

import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["tests/browser/page.test.js", "tests/browser/support.js"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: { eqeqeq: "error", "no-shadow": "error", "no-var": "error", "prefer-const": "error" },
  },
  { files: ["tests/browser/**"], languageOptions: { globals: globals.node } },
];
