// @ts-check
// Prints the list of a project's named classes, in the form in which Godot's editor keeps it.
//
//   node list_classes.js PROJECT_FOLDER
const { readProject } = require("./files.js");

const classes = readProject(process.argv[2]).flatMap(({ name, content }) => {
    const [, title, base] = /^class_name (\w+)\nextends (\w+)/.exec(content.toString()) ?? [];
    const entry = { class: title, base, path: `res://${name}`, language: "GDScript", icon: "" };
    return title ? [{ ...entry, is_abstract: false, is_tool: false }] : [];
});
console.log(`list=${JSON.stringify(classes)}`);
