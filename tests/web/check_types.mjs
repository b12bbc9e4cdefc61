// Prints what `tsc --strict` finds in the given files, with the checks that Vite's templates add. For each generated
// module, it also holds the JavaScript beside it to what the compiler makes of the TypeScript.
import fs from "node:fs";
import ts from "typescript";

const files = process.argv.slice(2);
const options = {
    strict: true, noUnusedLocals: true, noUnusedParameters: true, erasableSyntaxOnly: true, noFallthroughCasesInSwitch: true,
    noEmit: true, skipDefaultLibCheck: true, types: [], target: ts.ScriptTarget.ES2022, module: ts.ModuleKind.ES2022,
};
const problems = ts.getPreEmitDiagnostics(ts.createProgram(files, options));
process.stdout.write(ts.formatDiagnostics(problems.slice(0, 20), ts.createCompilerHost(options)));

// The compiler drops the brackets of `(a as T)`, so brackets are not compared.
function tidied(code, fileName) {
    const { outputText } = ts.transpileModule(code, { fileName, compilerOptions: { ...options, noEmit: false, removeComments: true } });
    return outputText.replace(/[()\s]/g, "");
}

for (const file of files.filter((name) => !name.endsWith(".d.ts"))) {
    const plain = fs.readFileSync(file.replace(/ts$/, "js"), "utf8");
    const [wanted, given] = [tidied(fs.readFileSync(file, "utf8"), "a.ts"), tidied(plain, "a.js")];
    const at = [...wanted].findIndex((_, position) => wanted[position] !== given[position]);
    if (wanted !== given)
        console.log(`${file}: the JavaScript has ${given.slice(at - 40, at + 40)} for ${wanted.slice(at - 40, at + 40)}`);
}
