// Run from the root of the repository, so that both folders are in reach.
import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target/"] },
  js.configs.recommended,
  { languageOptions: { globals: globals.browser }, rules: { eqeqeq: "error", "prefer-const": "error" } },
  { files: ["scripts/**"], languageOptions: { globals: globals.node } },
];
