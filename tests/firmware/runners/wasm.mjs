// Runs a firmware that was built for wasm32. Its memory is the stack and the statics, constants included.

import { readFileSync, writeSync } from "node:fs";

const host = {
  put: (byte) => writeSync(1, Uint8Array.of(byte)),
  leave: (isSuccess) => process.exit(isSuccess ? 0 : 1),
};
const { exports } = (await WebAssembly.instantiate(readFileSync(process.argv[2]), { host })).instance;
writeSync(1, `ram ${exports.__data_end.value.toString(16)}\n`);
exports.main();
