// @ts-check
// Prints a line for each carve of the shared scenes: SCENE-NUMBER, its level, and the edit.
//
//   node list_carves.js SCENES_JSON
const fs = require("node:fs");

for (const { name, level, steps } of JSON.parse(fs.readFileSync(process.argv[2], "utf8"))) {
    let count = 0;
    for (const step of steps) {
        if (step.do === "carve") {
            const edit = { op: "carve", at: [step.x, step.y], radius: step.value };
            console.log(`${name}-${++count} ${level} ${JSON.stringify(edit)}`);
        }
    }
}
