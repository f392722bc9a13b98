// Starts `corbel mcp` on a copy of the examples, and talks to it through the official client.
import assert from 'node:assert/strict';
import { EventEmitter, once } from 'node:events';
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';

const ROOT = resolve(import.meta.dirname, '../..');
export const PROGRAM = process.env.CORBEL_PROGRAM ?? join(ROOT, 'rust/target/debug/corbel');

export class Agent {
  /** Holds the server's folder, and whatever a test puts just outside it. */
  outside = mkdtempSync(join(tmpdir(), 'corbel-mcp-'));
  folder = join(this.outside, 'given');
  /** @type {{ level: string, logger?: string, data: any }[]} */
  notices = [];
  #events = new EventEmitter();

  /** @param {import('@modelcontextprotocol/client').ClientOptions} [options] */
  constructor(options) {
    this.client = new Client({ name: 'corbel-tests', version: '1' }, options);
  }

  /**
   * An agent that lasts for one test.
   * @param {import('node:test').TestContext} test
   * @param {import('@modelcontextprotocol/client').ClientOptions} [options]
   */
  static async for(test, options) {
    const agent = new Agent(options);
    test.after(async () => {
      await agent.client.close();
      rmSync(agent.outside, { recursive: true });
    });
    cpSync(join(ROOT, 'examples'), agent.folder, { recursive: true });
    agent.client.setNotificationHandler('notifications/message', ({ params }) => {
      agent.notices.push(params);
      agent.#events.emit('notice');
    });
    await agent.client.connect(new StdioClientTransport({ command: PROGRAM, args: ['mcp', agent.folder] }));
    return agent;
  }

  /**
   * The result of a tool that must succeed.
   * @param {string} name
   * @returns {Promise<any>}
   */
  async call(name, given = {}) {
    const result = await this.client.callTool({ name, arguments: given });
    assert.ok(!result.isError, `${name}: ${result.content[0].text}`);
    return result.structuredContent;
  }

  /**
   * @param {string} name
   * @param {Record<string, unknown>} given
   * @param {RegExp} reason
   */
  async refuses(name, given, reason) {
    const result = await this.client.callTool({ name, arguments: given });
    assert.ok(result.isError, `${name} took ${JSON.stringify(given)}`);
    assert.match(result.content[0].text, reason);
  }

  /**
   * The data of a logger's first notification, once it has come.
   * @param {string} logger
   * @returns {Promise<any>}
   */
  async notice(logger) {
    const find = () => this.notices.find((notice) => notice.logger === logger);
    while (!find()) await once(this.#events, 'notice');
    return find().data;
  }
}
