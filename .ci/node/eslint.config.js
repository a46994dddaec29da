import js from "@eslint/js";
import globals from "globals";

const pad = "api/internal/pad";
const network = ["fetch", "XMLHttpRequest", "EventSource", "localStorage", "sessionStorage"];

/** Words for a user: a capitalized word, or a sentence's end. The names of keys and headers pass. */
const words = String.raw`/^(?!Backspace$|Enter$|Bearer |Location$)[A-Z][a-z]+(?![a-zA-Z-])|[a-z] [a-z]+[.?!…]( |$)/`;
const anyWord = "/[A-Za-z]{2}/";
const takesWords = "CallExpression[callee.name=/^(button|field|panel|toggle|row|table|scroller|openDialog)$/]";
const shownPlaces = [
  "CallExpression[callee.name=h][arguments.0.value!=code] > .arguments:not(:first-child)",
  `${takesWords} > .arguments:first-child`,
  ":matches(Property[key.value=aria-label], Property[key.name=/^(title|placeholder|alt)$/]) > .value",
].join(", ");
const wordsInCode = [
  `Literal[value=${words}]`,
  `TemplateElement[value.raw=${words}]`,
  `Literal[value=${anyWord}]:matches(${shownPlaces})`,
  `TemplateLiteral:matches(${shownPlaces}) > TemplateElement[value.raw=${anyWord}]`,
].map((selector) => ({ selector, message: "Put the words in the catalogues." }));

export default [
  { ignores: ["**/node_modules", "**/generated", "**/built"] },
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
    rules: {
      "no-restricted-imports": ["error", { patterns: ["../*"] }],
      "no-restricted-syntax": ["error", ...wordsInCode],
    },
  },
  {
    // A view knows no network.
    files: [`${pad}/static/js/views/**/*.js`],
    languageOptions: { globals: globals.browser },
    rules: {
      "no-restricted-globals": ["error", ...network],
      "no-restricted-syntax": [
        "error",
        ...wordsInCode,
        {
          selector:
            "MemberExpression[property.name=/^(call|exchange|upload|request|write)$/][object.property.name!=wakeLock]",
          message: "Ask the state to call the server.",
        },
      ],
    },
  },
];
