// Plays pi's part for the extension beside it, so that pi's own work and a model's stay out of the figures.
// Each line of input is [conversation, event or tool, argument]; each line of output is "milliseconds answered".
import { createInterface } from "node:readline";

/** @type {Record<string, (argument: object, ctx: object) => unknown>} */
const handlers = {};
const nothing = () => {};
const { default: tilik } = await import(new URL("tilik.mjs", import.meta.url).href);
tilik({
  /** @param {string} name @param {handlers[string]} handler */
  on: (name, handler) => (handlers[name] = handler),
  /** @param {{name: string, execute(id: string, argument: object): unknown}} tool */
  registerTool: (tool) => (handlers[tool.name] = (argument) => tool.execute("call", argument)),
  getAllTools: () => [],
  registerCommand: nothing,
  sendMessage: nothing,
});

/** @param {string} conversation */
const context = (conversation) => ({
  cwd: process.cwd(),
  sessionManager: { getSessionId: () => conversation, getEntries: () => [] },
  ui: { notify: nothing, setStatus: nothing },
  isIdle: () => true,
});

await handlers.session_start({}, context("start"));
for await (const line of createInterface({ input: process.stdin })) {
  const [conversation, name, argument] = JSON.parse(line);
  const start = performance.now();
  const answer = await handlers[name](argument, context(conversation));
  console.log(`${performance.now() - start} ${Boolean(answer)}`);
}
