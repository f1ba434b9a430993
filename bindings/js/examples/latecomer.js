// The third player of examples/rollback_player.c, in WebAssembly. It joins half way, takes the
// host's terrain as a delta, and then hears the edits of both others, late and out of order.
//
//     node latecomer.js LEVEL PORT
//
// The host sends the delta's size on a line, the delta, and then a line for each edit: its tick,
// and the edit as a log has it.
import { connect } from "node:net";
import { loadLevel, readEditLog, Terrain } from "groundwork";

/** @import { Edit, Snapshot } from "groundwork" */

const [source, port] = process.argv.slice(2);
if (!source || !port) {
  console.error("usage: node latecomer.js LEVEL PORT");
  process.exit(2);
}
const terrain = new Terrain(await loadLevel(source));

/**
 * The edits that are known, by tick, each with the terrain before it.
 * @type {{ tick: number, edit: Edit, before: Snapshot<Terrain> }[]}
 */
const history = [];
let rollbacks = 0;

/** An engine's adapter would follow all these edits by itself. @param {string} line */
function learn(line) {
  const tick = parseInt(line);
  const [edit] = readEditLog(line.slice(line.indexOf(" "))).edits;
  if (!edit) return;
  const later = history.splice(history.findLastIndex((known) => known.tick < tick) + 1);
  if (later[0]) {
    terrain.restore(later[0].before);
    rollbacks++;
  }
  for (const { before } of later) before.dispose();
  for (const next of [{ tick, edit }, ...later]) {
    history.push({ ...next, before: terrain.snapshot() });
    terrain.replay(next.edit);
  }
}

let unread = Buffer.alloc(0);
let hasJoined = false;
for await (const bytes of connect(Number(port), "127.0.0.1")) {
  unread = Buffer.concat([unread, bytes]);
  for (let end; (end = unread.indexOf("\n") + 1);) {
    const line = unread.toString("utf8", 0, end);
    const deltaSize = hasJoined ? 0 : Number(line);
    if (unread.length < end + deltaSize) break;
    if (hasJoined) learn(line);
    else terrain.applyDelta(unread.subarray(end, end + deltaSize));
    hasJoined = true;
    unread = unread.subarray(end + deltaSize);
  }
}
const checksum = terrain.checksum().toString(16).padStart(16, "0");
console.log(`checksum ${checksum} after ${rollbacks} rollbacks`);
