import js from "@eslint/js";
import globals from "globals";

// Users' text must stay text, so nothing may parse a string as markup.
const markup = "/^(innerHTML|outerHTML|insertAdjacentHTML|setHTMLUnsafe)$/";

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "prefer-const": "error",
      "no-restricted-syntax": [
        "error",
        { selector: `Identifier[name=${markup}]`, message: "Build elements with el()." },
      ],
    },
  },
];
