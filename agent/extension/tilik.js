// tilik's extension for pi and omp. It only carries events, tool calls and commands to the tilik
// program, which decides everything. `tilik connect` writes this file and `tilik disconnect` removes it.
import { spawn, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";

/** Filled in by `tilik connect`. As a pi package, the program is looked for on the PATH. */
const INSTALLED = {"binary":"","home":"","agent":"pi"};

/**
 * @typedef {{name: string, label: string, description: string, parameters: object}} Tool
 * @typedef {object} Reply What the program prints.
 * @property {{additionalContext: string}} [hookSpecificOutput] Text for the model.
 * @property {string} [systemMessage] The footer.
 * @property {string} [text] The result of a tool or command.
 * @property {string} [error]
 * @property {Tool[]} [tools]
 * @property {object} [toggles] What the user switched on or off, to be sent back with each request.
 *
 * @typedef {{role: string, stopReason?: string, content: string | {type: string, text?: string}[]}} Message
 * @typedef {{reason?: string, prompt?: string, messages?: Message[], willContinue?: boolean}} HostEvent
 * @typedef {object} Context
 * @property {string} cwd
 * @property {{getSessionId(): string, getEntries(): {type: string}[]}} sessionManager
 * @property {{notify(text: string, level: string): void, setStatus(key: string, text: string): void}} ui
 * @property {() => boolean} isIdle
 *
 * @typedef {object} Host
 * @property {(name: string, handler: (event: HostEvent, ctx: Context) => unknown) => void} on
 * @property {(tool: object) => void} registerTool
 * @property {() => ({name: string} | string)[]} getAllTools
 * @property {(name: string, command: {description: string, handler(args: string, ctx: Context): unknown}) => void} registerCommand
 * @property {(message: object, options?: object) => void} sendMessage
 */

const COMMANDS = {
  uteke: "Show the memory store's health, totals and toggles",
  "uteke-recall": "Search memories: /uteke-recall <query>",
  "uteke-save": "Save a memory: /uteke-save <text> [--tags a,b]",
  "uteke-on": "Turn automatic recall and saving on again",
  "uteke-off": "Turn automatic recall and saving off",
  "uteke-autosave": "Toggle auto-save",
};
const MISSING = "the tilik program was not found: run `go install ./...` in its clone, then `tilik connect`";
// The program keeps shorter deadlines of its own. These only catch one that has frozen.
const HOOK_TIMEOUT_MS = 30_000;
const CALL_TIMEOUT_MS = 180_000;

/** A host may load both the installed file and the package. The first does the work for both. */
const shared = (/** @type {Record<symbol, {owner: string, install: typeof INSTALLED}>} */ (/** @type {unknown} */ (globalThis))[
  Symbol.for("tilik")
] ??= { owner: ownPath(), install: INSTALLED });
if (INSTALLED.binary) shared.install = INSTALLED;

function ownPath() {
  return new URL(import.meta.url).pathname;
}

function findProgram() {
  if (existsSync(shared.install.binary)) return shared.install.binary;
  const folders = (process.env.PATH ?? "").split(delimiter).filter(isAbsolute);
  const suffix = process.platform === "win32" ? ".exe" : "";
  return ["tilik-agent", "tilik"].flatMap((name) => folders.map((folder) => join(folder, name + suffix))).find(existsSync);
}

/** @param {number} timeout */
function processOptions(timeout) {
  const { home } = shared.install;
  return { timeout, killSignal: /** @type {const} */ ("SIGKILL"), env: home ? { ...process.env, TILIK_HOME: home } : process.env };
}

/** @param {string} output @returns {Reply} */
function parse(output) {
  try {
    return JSON.parse(output || "{}") ?? {};
  } catch {
    return { error: "tilik's answer could not be read: run `tilik doctor`" };
  }
}

/** @param {"hook" | "extension"} command @param {object} request @param {AbortSignal} [signal] @returns {Promise<Reply>} */
function ask(command, request, signal) {
  const program = findProgram();
  if (!program) return Promise.resolve({ error: MISSING, systemMessage: "memory: tilik not found" });
  return new Promise((resolve) => {
    const child = spawn(program, [command, "--agent", shared.install.agent], {
      ...processOptions(command === "hook" ? HOOK_TIMEOUT_MS : CALL_TIMEOUT_MS),
      signal,
      stdio: ["pipe", "pipe", "ignore"],
    });
    let output = "";
    child.stdout.setEncoding("utf8").on("data", (chunk) => (output += chunk));
    child.on("error", (error) => resolve({ error: `tilik could not run: ${error.message}` }));
    child.on("close", (code) => resolve(code === 0 ? parse(output) : { error: "tilik did not finish: run `tilik doctor`" }));
    child.stdin.on("error", () => {}); // the program may exit without reading it all
    child.stdin.end(JSON.stringify(request));
  });
}

/** Blocks, since omp and older pi exit without waiting for a handler. @param {object} event @returns {Reply} */
function tell(event) {
  const program = findProgram();
  if (!program) return {};
  const options = { ...processOptions(HOOK_TIMEOUT_MS), input: JSON.stringify(event) };
  return parse(String(spawnSync(program, ["hook", "--agent", shared.install.agent], options).stdout ?? ""));
}

/** @param {Message[]} messages */
function finalAnswer(messages) {
  const last = messages.filter((message) => message.role === "assistant").at(-1);
  if (last?.stopReason !== "stop") return "";
  if (typeof last.content === "string") return last.content;
  return last.content.flatMap((block) => (block.type === "text" ? [block.text] : [])).join("\n\n");
}

/** @param {Host} pi */
export default function tilik(pi) {
  if (shared.owner !== ownPath()) return;
  // Plain copies, since a context goes stale when its session ends.
  const session = { session_id: "", cwd: "", agent_id: "", toggles: {} };
  let prompt = "";

  /** @param {Context} ctx */
  const follow = (ctx) => Object.assign(session, { session_id: ctx.sessionManager.getSessionId(), cwd: ctx.cwd });

  /** @param {Reply} reply @param {Context} ctx @returns {object | undefined} The message for the model, if any. */
  function accept(reply, ctx) {
    session.toggles = reply.toggles ?? session.toggles;
    try {
      if (reply.systemMessage) ctx.ui.setStatus("tilik", reply.systemMessage);
    } catch {
      // The session has ended, and its footer with it.
    }
    const content = reply.hookSpecificOutput?.additionalContext;
    return content ? { customType: "tilik", content, display: false } : undefined;
  }

  /** @param {string} source @param {Context} ctx */
  async function brief(source, ctx) {
    const message = accept(await ask("hook", { ...follow(ctx), hook_event_name: "SessionStart", source }), ctx);
    // During a run, a message delivered at once would make the model answer it.
    if (message) pi.sendMessage(message, ctx.isIdle() ? undefined : { deliverAs: "nextTurn" });
  }

  /** @param {Context} ctx */
  async function registerTools(ctx) {
    const { tools = [] } = await ask("extension", { ...follow(ctx), op: "tools" });
    const taken = pi.getAllTools().map((tool) => (typeof tool === "string" ? tool : tool.name));
    for (const tool of tools.filter(({ name }) => !taken.includes(name))) {
      pi.registerTool({
        ...tool,
        loadMode: "essential", // or omp does not offer it to the model
        /** @param {string} _id @param {object} args @param {AbortSignal} [signal] */
        async execute(_id, args, signal) {
          const { text, error } = await ask("extension", { ...session, op: "call", name: tool.name, arguments: args }, signal);
          if (error) throw new Error(error);
          return { content: [{ type: "text", text }], details: {} };
        },
      });
    }
  }

  pi.on("session_start", async (event, ctx) => {
    // omp loads extensions into its subagents too, whose prompts are not the user's words.
    session.agent_id = ctx.sessionManager.getEntries().some((entry) => entry.type === "session_init") ? "subagent" : "";
    await Promise.all([brief(event.reason ?? "startup", ctx), registerTools(ctx)]);
  });
  pi.on("session_switch", (event, ctx) => brief(event.reason ?? "startup", ctx));
  pi.on("session_compact", (_event, ctx) => brief("compact", ctx));

  pi.on("before_agent_start", async (event, ctx) => {
    prompt = event.prompt ?? "";
    if (!prompt) return undefined;
    const message = accept(await ask("hook", { ...follow(ctx), hook_event_name: "UserPromptSubmit", prompt }), ctx);
    return message && { message };
  });

  pi.on("agent_end", (event, ctx) => {
    const answer = event.willContinue ? "" : finalAnswer(event.messages ?? []);
    if (answer) accept(tell({ ...session, hook_event_name: "Stop", prompt, last_assistant_message: answer }), ctx);
  });

  pi.on("session_shutdown", () => void tell({ ...session, hook_event_name: "SessionEnd" }));

  for (const [name, description] of Object.entries(COMMANDS)) {
    pi.registerCommand(name, {
      description,
      async handler(text, ctx) {
        const reply = await ask("extension", { ...follow(ctx), op: "command", name, text });
        accept(reply, ctx);
        ctx.ui.notify(reply.error ?? reply.text ?? "", reply.error ? "error" : "info");
      },
    });
  }
}
