// @ts-check
// Analyses a project's GDScript with every warning on, and fails on any, or on its layout.
//
//   node lint.js PROJECT_FOLDER
const { AnalysisHandle } = require("@gdscript-analyzer/core");
const { readProject } = require("./files.js");

const analysis = new AnalysisHandle();
const scripts = readProject(process.argv[2]).filter(({ name }) => name.endsWith(".gd"));
for (const { name, content } of scripts) {
    analysis.openDocument(name, content.toString(), `res://${name}`);
}
analysis.setWorkspaceComplete(true);
analysis.setWarningOverride("strict");
for (const { name, content } of scripts) {
    for (const { range, code, message } of analysis.diagnostics(name)) {
        const line = content.subarray(0, range.start).toString().split("\n").length;
        console.error(`${name}:${line}: ${code}: ${message}`);
        process.exitCode = 1;
    }
    if (analysis.format(name) !== content.toString()) {
        console.error(`${name} is not formatted`);
        process.exitCode = 1;
    }
}
