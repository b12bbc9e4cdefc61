#!/usr/bin/env bash
# lint_scripts.sh STATEYARD: checks the JavaScript, the TypeScript and the layout of the Unity package's C#.
# The tests compile that C# with .NET's analysers, and all GDScript with Godot's warnings as errors.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."

# The TypeScript support files are whole only inside a generated module.
mkdir -p build-lint/scripts
"$1" export tests/tools/sentry.machine.json --adapter -o build-lint/scripts/sentry.ts
git ls-files -z --cached --others --exclude-standard '*.js' '*.mjs' '*.d.ts' |
    xargs -0 tests/node_modules/.bin/eslint --config tests/eslint.config.mjs --max-warnings 0 build-lint/scripts/sentry.ts
tests/node_modules/.bin/tsc --project tests
for folder in runtime/unity tests/unity; do
    tests/tools/dotnet.sh format whitespace "$folder" --folder --verify-no-changes
done
