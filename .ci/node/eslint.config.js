import js from "@eslint/js";
import globals from "globals";

const pad = "api/internal/pad";
const network = ["fetch", "XMLHttpRequest", "EventSource", "localStorage", "sessionStorage"];

export default [
  { ignores: ["**/node_modules", "**/generated"] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: ["error", "always", { null: "ignore" }],
      "no-var": "error",
      "prefer-const": "error",
      "max-len": ["error", { code: 120 }],
    },
  },
  { files: [".ci/node/*.js", `${pad}/test/*.js`], languageOptions: { globals: globals.node } },
  { files: [`${pad}/static/worker.js`], languageOptions: { globals: { ...globals.serviceworker, release: false } } },
  { files: [`${pad}/static/js/main.js`], languageOptions: { globals: globals.browser } },
  {
    // The state knows no page.
    files: [`${pad}/static/js/state/*.js`],
    languageOptions: { globals: { ...globals["shared-node-browser"], XMLHttpRequest: false } },
    rules: { "no-restricted-imports": ["error", { patterns: ["../*"] }] },
  },
  {
    // A view knows no network.
    files: [`${pad}/static/js/views/**/*.js`],
    languageOptions: { globals: globals.browser },
    rules: {
      "no-restricted-globals": ["error", ...network],
      "no-restricted-syntax": [
        "error",
        {
          selector:
            "MemberExpression[property.name=/^(call|exchange|upload|request|write)$/][object.property.name!=wakeLock]",
          message: "Ask the state to call the server.",
        },
      ],
    },
  },
];
