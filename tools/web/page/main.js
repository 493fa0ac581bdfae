// The page of a finished recording.

import { part } from "dom";
import { unpack } from "recording";
import { Viewer } from "viewer";

new Viewer(await unpack(part("recording").textContent ?? ""));
