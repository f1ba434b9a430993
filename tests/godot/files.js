// @ts-check
const fs = require("node:fs");
const path = require("node:path");

/**
 * Every file of a Godot project, by its path under res://.
 * @param {string} folder
 * @returns {{name: string, content: Buffer}[]}
 */
exports.readProject = (folder) =>
    fs
        .readdirSync(folder, { recursive: true, encoding: "utf8" })
        .filter((name) => fs.statSync(path.join(folder, name)).isFile())
        .map((name) => ({ name, content: fs.readFileSync(path.join(folder, name)) }));
