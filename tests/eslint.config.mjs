// It is run from the root of the checkout.
import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default [
    js.configs.recommended,
    { languageOptions: { globals: { ...globals.node, ...globals.browser, window: "writable", PlayedMachine: "readonly" } } },
    ...typescript.configs.recommended.map((config) => ({ ...config, files: ["**/*.ts"] })),
    {
        // A generated module has the same types and parameters for every machine, whether that needs them or not.
        files: ["build-lint/**/*.ts"],
        rules: {
            "@typescript-eslint/no-empty-object-type": "off",
            "@typescript-eslint/no-unused-vars": ["error", { argsIgnorePattern: "^_" }],
        },
    },
];
