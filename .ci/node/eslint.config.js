import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["**/node_modules", "**/generated"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: ["error", "always", { null: "ignore" }],
      "no-var": "error",
      "prefer-const": "error",
      "max-len": ["error", { code: 160 }],
    },
  },
  { files: [".ci/node/*.js"], languageOptions: { globals: globals.node } },
];
