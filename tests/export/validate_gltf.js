// Has Khronos's validator check some .glb files, and fails on any error or warning.
const fs = require("fs");
const validator = require("gltf-validator");

async function main(paths) {
    let faults = 0;
    for (const path of paths) {
        const report = await validator.validateBytes(new Uint8Array(fs.readFileSync(path)), {
            ignoredIssues: ["UNUSED_OBJECT", "NODE_EMPTY"], // both are only information
        });
        for (const issue of report.issues.messages.filter((message) => message.severity < 2)) {
            console.log(`${path}: ${issue.pointer}: ${issue.message}`);
        }
        faults += report.issues.numErrors + report.issues.numWarnings;
    }
    console.log(`${paths.length} files, ${faults} errors and warnings`);
    process.exit(faults > 0 || paths.length === 0 ? 1 : 0);
}

main(process.argv.slice(2));
