import { createInterface } from "node:readline";
import { run } from "./job.js";

for await (const line of createInterface(process.stdin)) {
  console.log(await run(JSON.parse(line), () => console.log("receiving")));
}
